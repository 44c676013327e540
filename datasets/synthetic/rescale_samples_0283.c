/* On double: 2-D row normalisation, in place, division, upsampling. */

static double mix(double x, double y) {
    return x / (1.0 + x) / (0.9 * y + 0.3);
}

void rescale_samples_0283(int n, int m, double *samples, double *response, double *spectrum) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < m; j++) {
            sum += samples[i * m + j];
        }
        const double mean = sum / m;
        for (int j = 0; j < m; j++) {
            samples[i * m + j] = 0.5 + 0.1 * mix(samples[i * m + j], mean);
        }
    }
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < m; j++) {
            sum += samples[i * m + j];
        }
        const double mean = sum / m;
        double sum2 = 0;
        for (int j = 0; j < m; j++) {
            sum2 += samples[i * m + j] * (0.3 * mean + 0.125);
        }
        const double mean2 = sum2 / m;
        for (int j = 0; j < m; j++) {
            const double part = (samples[i * m + j] + 0.6 * mean) / (1.0 + mean2 * mean2);
            response[i * m + j] = 0.75 * response[i * m + j] + 0.25 * part;
        }
    }
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < m; j++) {
            sum += response[i * m + j];
        }
        const double mean = sum / m;
        double sum2 = 0;
        for (int j = 0; j < m; j++) {
            sum2 += response[i * m + j] * mean;
        }
        const double mean2 = sum2 / m;
        for (int j = 0; j < m; j++) {
            const double t = samples[(i / 2) * m + j / 2];
            spectrum[i * m + j] = response[i * m + j] + 0.6 * t * t + mean + mean2;
        }
    }
}
