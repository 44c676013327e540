/* On double: 2-D fold, grid sum, matrix product, division. */

double project_a_0272(int n, int m, const double *a, const double *b) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++) {
                sum += a[k * n + i] * b[k * m + j];
            }
            total += sum / (1.0 + sum);
        }
    }
    return total;
}
