/* On double: 2-D recurrence, a launch per row. */

void sweep_samples_0459(int n, int m, const double *samples, double *response, const double *spectrum) {
    for (int i = 1; i < n; i++) {
        for (int j = 0; j < m; j++) {
            response[i * m + j] = 0.75 * response[(i - 1) * m + j] + 0.25 * (0.2 + 0.4 * (samples[i * m + j] + 0.9 * spectrum[i]));
        }
    }
}
