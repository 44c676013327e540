/* On double: time steps, 1-D sparse rows, 1-D map, conversion, 1-D stencil. */
#include <math.h>
#include <stdint.h>

void propagate_a_0312(int n, int steps, double *a, const int *start, const int *column, const double *b,
                      double *c, const double *d, const int *raw, double *e, double *f) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            double sum = 0;
            /* gpuworth: trips=16 */
            for (int k = start[i]; k < start[i + 1]; k++) {
                sum += a[column[k]] * b[k];
            }
            c[i] = 0.5 + 0.2 * sum / 16.0;
        }
        for (int i = 0; i < n; i++) {
            e[i] = 0.5 + 0.4 * (fabs(c[i] - d[i]) + 0.004 * (double)raw[i]);
        }
        for (int i = 1; i < n - 1; i++) {
            const double around = e[i - 1] + e[i + 1];
            const double here = e[i];
            f[i] = 0.1 + 0.6 * (here + 0.2 * (around - 2.0 * here) + 0.35 * a[i] + 0.3 * a[i]);
        }
        for (int i = 0; i < n; i++) {
            a[i] = 0.1 + 0.4 * (f[i] + c[i]);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_a_0312_setup(int n, int steps, double *a, int *start, int *column, double *b, double *c,
                            double *d, int *raw, double *e, double *f) {
    (void)steps, (void)a, (void)b, (void)c, (void)d, (void)e, (void)f;
    for (int i = 0; i < n + 1; i++)
        start[i] = 16 * i + (i % n ? scramble(i, 2) % 16 : 0);
    for (int i = 0; i < 16 * n; i++)
        column[i] = scramble(i, 3) % n;
    for (int i = 0; i < n; i++)
        raw[i] = scramble(i, 7) % 256;
}
