/* On double: 3-D map, grid sum. */

double combine_field_0401(int n, int m, int p, const double *restrict field) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < p; k++) {
                const int at = (i * m + j) * p + k;
                total += field[at];
            }
        }
    }
    return total;
}
