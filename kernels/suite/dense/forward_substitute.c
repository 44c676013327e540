/* Solves L x = b column by column; L is lower triangular with ones on its diagonal. */
void forward_substitute(int n, const double *l, const double *b, double *x) {
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        x[i] = b[i];
    for (int k = 0; k < n - 1; k++) {
#pragma omp parallel for
        for (int i = k + 1; i < n; i++)
            x[i] -= l[i * n + k] * x[k];
    }
}
