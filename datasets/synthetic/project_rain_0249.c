/* On float: 3-D fold, matrix product. */

void project_rain_0249(int n, int m, const float *rain, float *soil, const float *runoff) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < m; k++) {
                soil[(i * n + j) * m + k] = 0;
            }
            for (int k = 0; k < n; k++) {
                for (int l = 0; l < m; l++) {
                    soil[(i * n + j) * m + l] += rain[(i * n + k) * n + j] + runoff[k * m + l];
                }
            }
        }
    }
}
