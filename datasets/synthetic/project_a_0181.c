/* On double: 2-D fold. */

void project_a_0181(int n, int m, const double *restrict a, double *restrict b, const double *restrict c) {
    for (int i = 0; i < n; i++) {
        b[i] = 0;
    }
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++) {
            b[j] += a[j * m + i] * c[j * m + i];
        }
    }
}
