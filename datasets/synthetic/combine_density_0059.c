/* On double: 2-D map, grid sum. */

void combine_density_0059(int n, const double *density, const double *pressure, double *flux) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            total += density[i * n + j];
        }
    }
    const double overall = total / ((double)n * n);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            flux[i * n + j] = density[i * n + j] + 0.6 * pressure[j] + overall;
        }
    }
}
