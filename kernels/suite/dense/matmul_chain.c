/* D = (A B) C through a temporary, accumulating in memory. */
void matmul_chain(int n, double a[n][n], double b[n][n], double c[n][n], double ab[n][n], double d[n][n]) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            ab[i][j] = 0.0;
            for (int k = 0; k < n; k++)
                ab[i][j] += a[i][k] * b[k][j];
        }
    }
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            d[i][j] = 0.0;
            for (int k = 0; k < n; k++)
                d[i][j] += ab[i][k] * c[k][j];
        }
    }
}
