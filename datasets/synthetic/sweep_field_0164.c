/* On double: 2-D recurrence, a launch per row. */

void sweep_field_0164(int n, int m, const double *field, double *charge) {
    for (int i = 1; i < n; i++) {
        for (int j = 0; j < m; j++) {
            charge[i * m + j] = 0.2 + 0.4 * (charge[(i - 1) * m + j] + 0.9 * field[i * m + j]);
        }
    }
}
