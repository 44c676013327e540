/* On double: 2-D elimination, in place, a launch per pivot. */

void eliminate_density_0372(int n, double *density) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                const double t = density[i * n + j];
                const double part = density[i * n + k] * density[k * n + j] + 0.9 * (0.35 + t * (0.2 + t * (0.25 + t * (0.2 + t * 0.5))));
                density[i * n + j] = 0.5 + 0.05 * part;
            }
        }
    }
}
