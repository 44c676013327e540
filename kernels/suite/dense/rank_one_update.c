/* A += alpha u v'. */
void rank_one_update(int m, int n, double alpha, const double u[m], const double v[n], double a[m][n]) {
#pragma omp parallel for
    for (int i = 0; i < m; i++) {
        const double scale = alpha * u[i];
        for (int j = 0; j < n; j++)
            a[i][j] += scale * v[j];
    }
}
