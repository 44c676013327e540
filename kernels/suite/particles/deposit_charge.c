/* Shares each particle's charge among the four nearest points of a square mesh. */
void deposit_charge(int n, int side, const float *x, const float *y, const float *charge, float *mesh) {
#pragma omp parallel for
    for (int p = 0; p < n; p++) {
        const int ix = (int)x[p], iy = (int)y[p], at = iy * side + ix;
        const float fx = x[p] - (float)ix, fy = y[p] - (float)iy, q = charge[p];
#pragma omp atomic
        mesh[at] += q * (1.0f - fx) * (1.0f - fy);
#pragma omp atomic
        mesh[at + 1] += q * fx * (1.0f - fy);
#pragma omp atomic
        mesh[at + side] += q * (1.0f - fx) * fy;
#pragma omp atomic
        mesh[at + side + 1] += q * fx * fy;
    }
}
