/* C = A B, a row of C at a time as a sum of B's rows. */
void matmul_ikj(int m, int n, int k, const double a[m][k], const double b[k][n], double c[m][n]) {
#pragma omp parallel for
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++)
            c[i][j] = 0.0;
        for (int p = 0; p < k; p++)
            for (int j = 0; j < n; j++)
                c[i][j] += a[i][p] * b[p][j];
    }
}
