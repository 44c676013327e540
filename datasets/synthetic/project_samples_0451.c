/* On double: 2-D fold, matrix product. */

void project_samples_0451(int n, int m, int p, const double *samples, double *response,
                          const double *spectrum, const double *envelope, const double *level, double *echo) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < n; k++) {
                response[i * m + j] += samples[k * n + i] * spectrum[k * m + j];
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < p; j++) {
            double sum = 0;
            for (int k = 0; k < m; k++) {
                sum += response[i * m + k] * envelope[k * p + j] + level[k * p + j];
            }
            echo[i * p + j] = sum;
        }
    }
}
