/* On double: 2-D fold, 2-D map, in place, 1-D fold, matrix times vector. */

void project_a_0158(int n, int m, int p, double alpha, double *a, double *b, const double *c,
                    const double *d, double *e, const double *f, const double *g, double *h) {
    for (int i = 0; i < n; i++) {
        b[i] = 0;
        for (int j = 0; j < m; j++) {
            b[i] += a[i * m + j] * c[j];
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            a[i * m + j] = 0.1 + 0.4 * (a[i * m + j] + d[i * m + j]);
        }
    }
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++) {
            e[j] += a[j * m + i] * f[i];
        }
    }
    for (int i = 0; i < p; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            sum += e[j] * g[i * n + j];
        }
        h[i] = 0.5 * h[i] + 0.5 * (alpha * sum + 0.1);
    }
}
