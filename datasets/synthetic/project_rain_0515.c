/* On double: 1-D fold, matrix times vector. */

void project_rain_0515(int n, int m, int p, const double *restrict rain, const double *restrict soil,
                       double *restrict runoff, double *restrict slope, const double *restrict moisture) {
    for (int i = 0; i < m; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            sum += rain[j] * soil[i * n + j];
        }
        runoff[i] = sum;
    }
    for (int i = 0; i < p; i++) {
        slope[i] *= 0.5;
    }
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < p; j++) {
            slope[j] += runoff[i] + moisture[i * p + j];
        }
    }
}
