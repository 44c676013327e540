/* On double: short inner loop, 2-D fold, matrix product, libm. */
#include <math.h>

static double response_of(double x, double y, double z) {
    return 1.0 + 0.5 * cos(x * y) + z;
}

void project_rain_0356(int n, int width, int m, const double *rain, double *soil, const double *runoff,
                       const double *slope) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < width; j++) {
            for (int k = 0; k < m; k++) {
                const double part = response_of(rain[i * width + j], runoff[j * m + k], slope[j * m + k]);
                soil[i * m + k] += part;
            }
        }
    }
}
