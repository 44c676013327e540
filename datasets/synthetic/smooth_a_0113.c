/* On double: 2-D stencil, grid sum. */

void smooth_a_0113(int n, int m, const double *a, double *result) {
    double total = 0;
    for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < m - 1; j++) {
            const double part = a[(i - 1) * m + j] + a[i * m + j - 1] + a[i * m + j + 1] + a[(i + 1) * m + j];
            total += (part + a[i * m + j]) * (1.0 / 5);
        }
    }
    *result = total;
}
