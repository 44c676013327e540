/* On double: short inner loop, 2-D map, transposed access, libm. */
#include <math.h>

static double mix(double x, double y, double z) {
    return fabs(1.0 / (1.0 + exp(-(x + y))) - z);
}

void combine_a_0223(int n, int width, double alpha, const double *restrict a, const double *restrict b,
                    const double *restrict c, double *restrict d, const double *restrict e,
                    double *restrict f, double *restrict g) {
    for (int i = 0; i < width; i++) {
        for (int j = 0; j < n; j++) {
            const int at = j * width + i;
            d[i * n + j] = alpha * mix(a[at], b[at], c[i * n + j]);
        }
    }
    for (int i = 0; i < width; i++) {
        for (int j = 0; j < n; j++) {
            const int at = i * n + j;
            const double t = e[i];
            f[at] += fabs(d[at] - t * t);
        }
    }
    for (int i = 0; i < width; i++) {
        for (int j = 0; j < n; j++) {
            g[i * n + j] = 0.2 * f[i * n + j];
        }
    }
}
