/* On double: 2-D fold, matrix product, 2-D row normalisation, division, grid sum. */

double project_samples_0461(int n, int m, const double *restrict samples, double *restrict response,
                            const double *restrict spectrum, double *restrict envelope,
                            const double *restrict level) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < m; k++) {
                response[i * m + k] += samples[i * n + j] * spectrum[j * m + k];
            }
        }
    }
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < m; j++) {
            sum += response[i * m + j];
        }
        const double mean = sum / m;
        for (int j = 0; j < m; j++) {
            envelope[i * m + j] = response[i * m + j] / (1.0 + mean);
        }
    }
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < m; k++) {
                sum += envelope[i * m + k] * level[j * m + k];
            }
            total += sum;
        }
    }
    return total;
}
