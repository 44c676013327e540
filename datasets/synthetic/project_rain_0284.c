/* On double: time steps, 1-D fold, all pairs, division, triangular loop, matrix times vector. */

void project_rain_0284(int n, int steps, double *restrict rain, double *restrict soil,
                       double *restrict runoff, double *restrict slope, const double *restrict moisture) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            double sum = 0;
            for (int j = 0; j < n; j++) {
                sum += rain[j] / rain[i];
            }
            soil[i] = 0.5 + 0.1 * sum / n;
        }
        for (int i = 0; i < n; i++) {
            double sum = 0;
            for (int j = i; j < n; j++) {
                sum += soil[j] / soil[i];
            }
            runoff[i] = 0.75 * runoff[i] + 0.25 * (0.5 + 0.15 * sum / n);
        }
        for (int i = 0; i < n; i++) {
            double sum = 0;
            for (int j = 0; j < n; j++) {
                sum += runoff[j] / runoff[i];
            }
            slope[i] = 0.95 * slope[i] + 0.05 * (0.5 + 0.1 * sum / n);
        }
        for (int i = 0; i < n; i++) {
            double sum = 0;
            for (int j = 0; j <= i; j++) {
                sum += slope[j] * moisture[i * n + j];
            }
            rain[i] = 0.5 + 0.4 * sum / n;
        }
    }
}
