/* On double: time steps, 3-D stencil, clamped edges. */

void smooth_density_0194(int n, int m, int p, int steps, double *density, double *pressure) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                for (int k = 1; k < p - 1; k++) {
                    const int at = (i * m + j) * p + k;
                    const double part = density[((i - 1) * m + j) * p + k] + density[(i * m + j - 1) * p + k];
                    const double part2 = part + density[(i * m + j) * p + k - 1] + density[(i * m + j) * p + k + 1];
                    const double part3 = part2 + density[(i * m + j + 1) * p + k] + density[((i + 1) * m + j) * p + k];
                    const double here = density[at];
                    pressure[at] = here + 0.1 * (part3 - 6.0 * here);
                }
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                for (int k = 0; k < p; k++) {
                    const int i_before = i > 0 ? i - 1 : i;
                    const int i_after = i < n - 1 ? i + 1 : i;
                    const int j_before = j > 0 ? j - 1 : j;
                    const int j_after = j < m - 1 ? j + 1 : j;
                    const int k_before = k > 0 ? k - 1 : k;
                    const int k_after = k < p - 1 ? k + 1 : k;
                    const int at = (i * m + j) * p + k;
                    const double part = pressure[(i_before * m + j) * p + k] + pressure[(i * m + j_before) * p + k];
                    const double part2 = part + pressure[(i * m + j) * p + k_before] + pressure[(i * m + j) * p + k_after];
                    const double part3 = part2 + pressure[(i * m + j_after) * p + k] + pressure[(i_after * m + j) * p + k];
                    density[at] = (part3 + pressure[at]) * (1.0 / 7);
                }
            }
        }
    }
}
