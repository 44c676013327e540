/* On double: short outer loop, 4-D fold, division. */
#include <math.h>

#define CHANNELS 8

void project_a_0348(int n, int m, int p, const double *a, double *b, const double *c) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < m; k++) {
                for (int l = 0; l < p; l++) {
                    b[(i * n + j) * m + k] += fmin(a[((i * n + j) * m + k) * p + l], 1.25) / c[l];
                }
            }
        }
    }
}
