/* On double: 3-D sliding window, libm. */
#include <math.h>

#define WINDOW 3

static double mix(double x, double y) {
    return pow(x + fmin(y, 1.25), 0.8);
}

void filter_samples_0477(int n, const double *restrict samples, const double *restrict response,
                         double *restrict spectrum) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n - WINDOW + 1; j++) {
            for (int k = 0; k < n - WINDOW + 1; k++) {
                double sum = 0;
                for (int dj = 0; dj < WINDOW; dj++) {
                    for (int dk = 0; dk < WINDOW; dk++) {
                        const double part = mix(samples[(i * n + j + dj) * n + k + dk], response[dj * WINDOW + dk]);
                        sum += part;
                    }
                }
                spectrum[(i * n + j) * n + k] = sum;
            }
        }
    }
}
