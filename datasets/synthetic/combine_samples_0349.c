/* On double: 1-D map, 1-D fold, all pairs, division, outer product. */

void combine_samples_0349(int n, int m, const double *samples, double *response, double *spectrum,
                          double *envelope, const double *level, double *echo) {
    for (int i = 0; i < n; i++) {
        response[i] += samples[i];
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            spectrum[i] += response[j] / response[i];
        }
    }
    for (int i = 0; i < n; i++) {
        envelope[i] = spectrum[i];
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            echo[i * m + j] = envelope[i] + level[j];
        }
    }
}
