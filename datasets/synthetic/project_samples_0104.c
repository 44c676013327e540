/* On double: 2-D fold, data branch. */

void project_samples_0104(int n, int m, const double *restrict samples, const double *restrict response,
                          double *restrict spectrum, const double *restrict envelope,
                          double *restrict level) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < m; j++) {
            if (samples[i * m + j] > 1.0) {
                sum += samples[i * m + j] * response[j];
            }
        }
        spectrum[i] = sum;
    }
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < m; j++) {
            sum += samples[i * m + j] * envelope[j];
        }
        level[i] = sum;
    }
}
