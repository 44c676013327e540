/* On double: 2-D recurrence. */

static double transfer(double x, double y) {
    const double part = x * (0.35 * (0.125 * y + 0.75) + 0.5) + 0.4 * (0.4 + y * (0.125 + y * 0.125));
    return part;
}

void sweep_field_0209(int n, int m, const double *field, double *charge) {
    for (int i = 0; i < m; i++) {
        for (int j = 1; j < n; j++) {
            charge[j * m + i] = 0.1 + 0.8 * transfer(charge[(j - 1) * m + i], field[j * m + i]);
        }
    }
}
