/* On double: 1-D stencil, 1-D map, outer product, index branch. */

void smooth_a_0161(int n, int m, const double *restrict a, double *restrict b, const double *restrict c,
                   const double *restrict d, const double *restrict e, double *restrict f) {
    for (int i = 2; i < n - 2; i++) {
        const double part = (a[i - 2] + a[i - 1] + a[i + 1] + a[i + 2] + a[i]) * (1.0 / 5);
        b[i] = part;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            if (j % 2 != 0) {
                f[i * m + j] = (b[i] * c[j] + 0.75 * d[i * m + j]) * e[i * m + j];
            }
        }
    }
}
