/* On double: short outer loop, 3-D map, grid sum. */
#include <math.h>
#include <stdint.h>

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

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_a_0345_setup(int n, double *a, double *b, double *c, double *d, double *e) {
    (void)b, (void)e;
    for (int i = 0; i < CHANNELS * n * n; i++)
        a[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < CHANNELS * n * n; i++)
        c[i] = 0.5 + scramble(i, 12) / 4294967296.0;
    for (int i = 0; i < CHANNELS * n * n; i++)
        d[i] = 0.5 + scramble(i, 13) / 4294967296.0;
}
