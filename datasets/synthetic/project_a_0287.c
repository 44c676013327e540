/* On double: 2-D fold, triangular loop. */

void project_a_0287(int n, const double *a, const double *b, const double *c, double *d) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j <= i; j++) {
            sum += a[i * n + j] + b[i * n + j];
        }
        d[i] = sum + c[i];
    }
}
