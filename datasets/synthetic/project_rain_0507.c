/* On double: short inner loop, 2-D fold, 1-D map, outer product. */

#define WIDTH 5
#define BATCH 4

void project_rain_0507(int n, int m, double alpha, const double *restrict rain, const double *restrict soil,
                       double *restrict runoff, const double *restrict slope,
                       const double *restrict moisture, double *restrict wind) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < BATCH; j++) {
            for (int k = 0; k < WIDTH; k++) {
                sum += rain[i * WIDTH + k] * soil[(j * n + i) * WIDTH + k];
            }
        }
        runoff[i] = sum;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            wind[i * m + j] = alpha * (runoff[i] + slope[j] + moisture[i]);
        }
    }
}
