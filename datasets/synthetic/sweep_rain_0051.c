/* On double: 2-D recurrence. */

void sweep_rain_0051(int n, int m, const double *restrict rain, double *restrict soil) {
    for (int i = 0; i < n; i++) {
        for (int j = 1; j < m; j++) {
            soil[i * m + j] = 0.1 + 0.4 * (soil[i * m + j - 1] + rain[i * m + j]);
        }
    }
}
