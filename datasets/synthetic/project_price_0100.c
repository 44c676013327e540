/* On float: time steps, swapped buffers, 2-D fold, triangular loop, matrix product, division. */
#include <math.h>
#include <stdint.h>

void project_price_0100(int ni, int nj, int steps, float *price, float *next_price, const float *rate) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < ni; i++) {
            for (int j = 0; j < nj; j++) {
                float sum = 0;
                for (int k = j; k < nj; k++) {
                    const float t = rate[k * nj + j];
                    const float t2 = 0.2f + 0.4f * (0.4f + t * (0.25f + t * 0.9f));
                    const float base = 0.75f + t2 * (0.75f + t2 * (0.25f + t2 * 0.5f));
                    const float base2 = price[i * nj + k];
                    const float amount = 0.3f * base + 0.3f;
                    const float part = (float)fmin(base2, 1.25f) + 0.35f * base + 0.9f + amount / (1.0f + amount);
                    const float part2 = part * (0.5f * base + 0.6f) / (0.5f + base2 * (0.25f + base2 * 0.125f));
                    sum += part2;
                }
                next_price[i * nj + j] = 0.5f + 0.05f * sum / nj;
            }
        }
        float *spare = price;
        price = next_price;
        next_price = spare;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_price_0100_setup(int ni, int nj, int steps, float *price, float *next_price, float *rate) {
    (void)ni, (void)steps, (void)price, (void)next_price;
    for (int i = 0; i < nj * nj; i++)
        rate[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
