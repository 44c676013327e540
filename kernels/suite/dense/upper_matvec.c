/* y = U x for an upper triangular U. */
void upper_matvec(int n, const double *u, const double *x, double *y) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        double sum = 0.0;
        for (int j = i; j < n; j++)
            sum += u[i * n + j] * x[j];
        y[i] = sum;
    }
}
