/* On double: time steps, 1-D sparse rows, nearby indices, division, 1-D map. */
#include <stdint.h>

void propagate_price_0374(int n, int steps, double *price, const int *start, const int *column,
                          const double *rate, double *volume, const double *yield, const double *spread) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            double sum = 0;
            /* gpuworth: trips=64 */
            for (int k = start[i]; k < start[i + 1]; k++) {
                sum += price[column[k]] * rate[k];
            }
            const double amount = 0.5 * sum / 64.0 + 0.25;
            volume[i] = 0.4 + 0.6 * amount / (1.0 + amount);
        }
        for (int i = 0; i < n; i++) {
            price[i] = 0.4 * (volume[i] + yield[i] + 0.5 * spread[i]);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_price_0374_setup(int n, int steps, double *price, int *start, int *column, double *rate,
                                double *volume, double *yield, double *spread) {
    (void)steps, (void)price, (void)rate, (void)volume, (void)yield, (void)spread;
    for (int i = 0; i < n + 1; i++)
        start[i] = 64 * i + (i % n ? scramble(i, 2) % 32 : 0);
    for (int i = 0; i < 64 * n; i++)
        column[i] = (i / 64 + scramble(i, 3) % 4096) % n;
}
