/* On double: short inner loop, time steps, 3-D map, in place, data branch, square root, transposed access. */
#include <math.h>
#include <stdint.h>

void combine_price_0422(int n, int width, int steps, double *price, const double *rate,
                        const double *volume, const double *yield, const double *spread) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                for (int k = 0; k < width; k++) {
                    const int at = (i * n + j) * width + k;
                    double value;
                    if (yield[at] > 0.9) {
                        value = sqrt(price[at] * rate[at] + volume[i * n + j]);
                    } else {
                        value = price[at];
                    }
                    price[at] = 0.2 + 0.6 * value;
                }
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < width; j++) {
                for (int k = 0; k < n; k++) {
                    const int at = (i * n + k) * width + j;
                    price[at] = 0.4 + 0.4 * price[at] * spread[(i * n + k / 2) * width + j / 2];
                }
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_price_0422_setup(int n, int width, int steps, double *price, double *rate, double *volume,
                              double *yield, double *spread) {
    (void)steps;
    for (int i = 0; i < n * n * width; i++)
        price[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n * width; i++)
        rate[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        volume[i] = 0.5 + scramble(i, 12) / 4294967296.0;
    for (int i = 0; i < n * n * width; i++)
        yield[i] = 0.5 + scramble(i, 13) / 4294967296.0;
    for (int i = 0; i < n * n * width; i++)
        spread[i] = 0.5 + scramble(i, 14) / 4294967296.0;
}
