/* On double: short outer loop, time steps, 4-D map, in place. */

void combine_rain_0035(int channels, int n, int m, int p, int steps, double *restrict rain,
                       const double *restrict soil, const double *restrict runoff,
                       const double *restrict slope) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < channels; i++) {
            for (int j = 0; j < n; j++) {
                for (int k = 0; k < m; k++) {
                    for (int l = 0; l < p; l++) {
                        const int at = ((i * n + j) * m + k) * p + l;
                        rain[at] = 0.3 + 0.25 * ((rain[at] + 0.2 * soil[j]) * runoff[l] + slope[l]);
                    }
                }
            }
        }
    }
}
