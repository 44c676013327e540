/* On double: 2-D recurrence, libm. */
#include <math.h>

static double mix(double x, double y) {
    return tanh(x + y);
}

void sweep_rain_0020(int ni, int nj, const double *restrict rain, double *restrict soil,
                     const double *restrict runoff) {
    for (int i = 0; i < ni; i++) {
        for (int j = 1; j < nj; j++) {
            soil[i * nj + j] = 0.9 * soil[i * nj + j - 1] + 0.1 * (0.1 + 0.8 * mix(rain[i * nj + j], runoff[i]));
        }
    }
}
