/* On double: 3-D recurrence, a launch per row. */

void sweep_density_0057(int n, const double *restrict density, double *restrict pressure) {
    for (int i = 1; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 1; k < n; k++) {
                const double part = 0.4 + 0.4 * density[(i * n + j) * n + k] * pressure[((i - 1) * n + j) * n + k - 1];
                pressure[(i * n + j) * n + k] = 0.95 * pressure[((i - 1) * n + j) * n + k] + 0.05 * part;
            }
        }
    }
}
