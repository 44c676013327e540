/* On double: time steps, 2-D fold, matrix product, triangular loop. */

void project_rain_0396(int n, int steps, double *rain, const double *soil, double *runoff, double *slope) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                double sum = 0;
                for (int k = 0; k < n; k++) {
                    sum += rain[i * n + k] + 0.25 * soil[j * n + k];
                }
                runoff[i * n + j] = 0.5 + 0.4 * sum / n;
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j <= i; j++) {
                double sum = 0;
                for (int k = 0; k < n; k++) {
                    sum += runoff[i * n + k] * rain[j * n + k];
                }
                slope[i * n + j] = 0.5 + 0.3 * sum / n;
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j <= i; j++) {
                double sum = 0;
                for (int k = 0; k < n; k++) {
                    sum += slope[i * n + k] * soil[k * n + j];
                }
                rain[i * n + j] = 0.5 * rain[i * n + j] + 0.5 * (0.5 + 0.4 * sum / n);
            }
        }
    }
}
