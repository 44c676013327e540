/* On double: array of structs, 1-D map, division, scatter. */
#include <stdint.h>

typedef struct {
    double x, y;
} Particle;

void combine_price_0058(int n, const Particle *price, const double *rate, const double *volume,
                        const int *where, double *sums) {
    for (int i = 0; i < n; i++) {
        sums[where[i]] += (price[i].x * price[i].y + rate[i]) / volume[i];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_price_0058_setup(int n, Particle *price, double *rate, double *volume, int *where,
                              double *sums) {
    (void)price, (void)rate, (void)volume, (void)sums;
    for (int i = 0; i < n; i++)
        where[i] = scramble(i, 4) % n;
}
