/* On double: short outer loop, 3-D fold. */

#define CHANNELS 100

void project_rain_0242(int n, int m, const double *restrict rain, double *restrict soil) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            soil[i * n + j] = 0;
        }
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < n; k++) {
                soil[i * n + k] += rain[(i * n + k) * m + j];
            }
        }
    }
}
