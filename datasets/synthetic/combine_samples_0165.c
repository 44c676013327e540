/* On double: 1-D map, outer product. */

void combine_samples_0165(int n, const double *samples, const double *response, double *spectrum) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            spectrum[i * n + j] = samples[i] + 0.2 * response[j];
        }
    }
}
