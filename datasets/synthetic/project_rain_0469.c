/* On double: 2-D fold, data branch, division. */

void project_rain_0469(int n, int m, const double *restrict rain, const double *restrict soil,
                       double *restrict runoff) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < m; j++) {
            if (rain[i * m + j] > 1.4) {
                const double amount = rain[i * m + j];
                sum += amount / (1.0 + amount);
            }
        }
        runoff[i] = sum + 0.125 * soil[i];
    }
}
