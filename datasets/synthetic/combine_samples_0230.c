/* On double: 1-D map, outer product. */

void combine_samples_0230(int n, const double *restrict samples, const double *restrict response,
                          double *restrict spectrum) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const double gap = samples[i] - response[j];
            spectrum[i * n + j] = gap * gap;
        }
    }
}
