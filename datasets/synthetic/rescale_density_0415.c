/* On double: 3-D row normalisation, grid maximum, division. */

double rescale_density_0415(int n, int m, int p, const double *density) {
    double peak = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            double sum = 0;
            for (int k = 0; k < p; k++) {
                sum += density[(i * m + j) * p + k];
            }
            const double mean = sum / p;
            for (int k = 0; k < p; k++) {
                const double candidate = density[(i * m + j) * p + k] / (1.0 + mean);
                if (candidate > peak)
                    peak = candidate;
            }
        }
    }
    return peak;
}
