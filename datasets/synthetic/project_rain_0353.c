/* On float: short inner loop, 2-D fold, matrix product. */

void project_rain_0353(int n, int width, int m, const float *rain, float *soil, const float *runoff) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            soil[i * m + j] = 0;
            for (int k = 0; k < width; k++) {
                soil[i * m + j] += rain[i * width + k] * runoff[k * m + j];
            }
        }
    }
}
