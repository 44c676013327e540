/* On double: time steps, swapped buffers, 2-D stencil, data branch. */
#include <stdint.h>

void smooth_price_0099(int ni, int nj, int steps, double *price, double *next_price, const uint8_t *active) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < ni - 1; i++) {
            for (int j = 1; j < nj - 1; j++) {
                const double part = price[(i - 1) * nj + j - 1] + price[(i - 1) * nj + j] + price[(i - 1) * nj + j + 1];
                const double part2 = part + price[i * nj + j - 1] + price[i * nj + j + 1] + price[(i + 1) * nj + j - 1];
                const double part3 = part2 + price[(i + 1) * nj + j] + price[(i + 1) * nj + j + 1];
                const double here = price[i * nj + j];
                double value;
                if (active[i * nj + j]) {
                    const double t = here + 0.1 * (part3 - 8.0 * here);
                    value = t * (t + 0.6);
                } else {
                    value = here + 0.1 * (part3 - 8.0 * here);
                }
                next_price[i * nj + j] = 0.4 + 0.25 * value;
            }
        }
        double *spare = price;
        price = next_price;
        next_price = spare;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_price_0099_setup(int ni, int nj, int steps, double *price, double *next_price, uint8_t *active) {
    (void)steps, (void)price, (void)next_price;
    for (int i = 0; i < ni * nj; i++)
        active[i] = scramble(i / 128, 0) % 100 < 50;
}
