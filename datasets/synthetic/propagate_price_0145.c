/* On double: time steps, 1-D sparse rows, libm, 1-D map. */
#include <math.h>
#include <stdint.h>

static double mix(double x, double y) {
    return (1.0 + 0.5 * cos(0.3 * x)) * y;
}

void propagate_price_0145(int n, int steps, double *restrict price, const int *restrict start,
                          const int *restrict column, const double *restrict rate,
                          const double *restrict volume, double *restrict yield) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            double sum = 0;
            /* gpuworth: trips=6 */
            for (int k = start[i]; k < start[i + 1]; k++) {
                sum += mix(price[column[k]], rate[k]);
            }
            yield[i] = 0.9 * yield[i] + 0.1 * (0.5 + 0.15 * (sum / 6.0 + volume[i]));
        }
        for (int i = 0; i < n; i++) {
            price[i] = 0.9 * price[i] + 0.1 * (0.4 + 0.4 * yield[i] * volume[i]);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_price_0145_setup(int n, int steps, double *price, int *start, int *column, double *rate,
                                double *volume, double *yield) {
    (void)steps, (void)price, (void)rate, (void)volume, (void)yield;
    for (int i = 0; i < n + 1; i++)
        start[i] = 6 * i + (i % n ? scramble(i, 2) % 3 : 0);
    for (int i = 0; i < 6 * n; i++)
        column[i] = scramble(i, 3) % n;
}
