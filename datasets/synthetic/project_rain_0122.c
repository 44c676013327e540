/* On double: short inner loop, 2-D fold, matrix product. */

#define WIDTH 3

void project_rain_0122(int n, int m, const double *rain, double *soil, const double *runoff) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < WIDTH; k++) {
                soil[i * m + j] += rain[i * WIDTH + k] * runoff[j * WIDTH + k];
            }
        }
    }
}
