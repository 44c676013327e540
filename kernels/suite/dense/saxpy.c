/* y += alpha * x. */
void saxpy(int n, float alpha, const float *restrict x, float *restrict y) {
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        y[i] += alpha * x[i];
}
