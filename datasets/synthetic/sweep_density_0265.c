/* On double: short inner loop, 3-D recurrence. */

void sweep_density_0265(int n, int m, int width, const double *restrict density, double *restrict pressure) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 1; k < width; k++) {
                pressure[(i * m + j) * width + k] = 0.75 * pressure[(i * m + j) * width + k - 1] + 0.25 * density[(i * m + j) * width + k];
            }
        }
    }
}
