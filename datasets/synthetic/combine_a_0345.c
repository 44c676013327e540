/* On double: short outer loop, 3-D map, grid sum. */
#include <math.h>

#define CHANNELS 12

double combine_a_0345(int n, const double *a, const double *b, const double *c, const double *d,
                      const double *e) {
    double total = 0;
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                const int at = (i * n + j) * n + k;
                const double t = a[at];
                const double t2 = c[at];
                total += (0.5 + t * (0.9 + t * 0.35)) * b[k] * t2 * t2;
            }
        }
    }
    const double overall = total / ((double)CHANNELS * n * n);
    double total2 = 0;
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                const int at = (i * n + j) * n + k;
                total2 += fabs(a[at] - d[at]) * e[i] + 0.4 * overall;
            }
        }
    }
    return total2;
}
