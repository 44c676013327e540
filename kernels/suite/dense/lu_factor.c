/* LU factors of a copy of A, without pivoting. */
void lu_factor(int n, const double a[n][n], double lu[n][n]) {
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            lu[i][j] = a[i][j];
    for (int k = 0; k < n - 1; k++) {
#pragma omp parallel for
        for (int i = k + 1; i < n; i++)
            lu[i][k] /= lu[k][k];
#pragma omp parallel for
        for (int i = k + 1; i < n; i++)
            for (int j = k + 1; j < n; j++)
                lu[i][j] -= lu[i][k] * lu[k][j];
    }
}
