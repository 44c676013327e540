/* On int: short outer loop, 4-D map, in place, transposed access. */
#include <stdint.h>

#define CHANNELS 64

void combine_costs_0416(int n, int m, int p, int *restrict costs) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < p; k++) {
                for (int l = 0; l < m; l++) {
                    const int at = ((i * n + j) * m + l) * p + k;
                    costs[at] = (9 * costs[at] + 5) >> 4;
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

void combine_costs_0416_setup(int n, int m, int p, int *costs) {
    for (int i = 0; i < CHANNELS * n * m * p; i++)
        costs[i] = scramble(i, 1) % 1024;
}
