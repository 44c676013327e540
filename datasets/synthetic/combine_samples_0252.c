/* On double: 1-D map. */

void combine_samples_0252(int n, const double *restrict samples, const double *restrict response,
                          double *restrict spectrum) {
    for (int i = 0; i < n; i++) {
        spectrum[i] = samples[i] - 0.2 * response[i];
    }
}
