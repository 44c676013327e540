/* On double: 1-D map, index branch, libm, scatter. */
#include <math.h>
#include <stdint.h>

static double shape(double x, double y) {
    return 1.0 + 0.5 * cos(x * y);
}

void combine_price_0399(int n, const double *price, const double *rate, const int *where, double *sums,
                        double *volume, double *yield) {
    for (int i = 0; i < n; i++) {
        const double this_price = price[i];
        const double this_rate = rate[i];
        double value;
        if (i > 0 && i < n - 1) {
            value = shape(this_price, this_rate);
        } else {
            value = this_price;
        }
        sums[where[i]] += value;
        volume[i] = this_rate + this_price;
        yield[i] = this_price + 0.6 * this_rate;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_price_0399_setup(int n, double *price, double *rate, int *where, double *sums, double *volume,
                              double *yield) {
    (void)price, (void)rate, (void)sums, (void)volume, (void)yield;
    for (int i = 0; i < n; i++)
        where[i] = scramble(i, 3) % n;
}
