/* On double: 4-D map, transposed access. */

void combine_rain_0373(int n, const double *restrict rain, const double *restrict soil,
                       double *restrict runoff) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                for (int l = 0; l < n; l++) {
                    const int at = ((i * n + j) * n + l) * n + k;
                    runoff[((i * n + j) * n + k) * n + l] = 0.75 * runoff[((i * n + j) * n + k) * n + l] + 0.25 * (rain[at] + soil[((i * n + j) * n + k) * n + l]);
                }
            }
        }
    }
}
