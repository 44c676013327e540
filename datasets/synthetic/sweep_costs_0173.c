/* On int: short outer loop, 3-D recurrence, data branch. */
#include <stdint.h>

#define CHANNELS 256

void sweep_costs_0173(int n, int m, const int *restrict costs, int *restrict scores) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 1; k < m; k++) {
                int value;
                if (costs[(i * n + j) * m + k] > 511) {
                    const int t = costs[(i * n + j) * m + k];
                    value = t ^ (t >> 5);
                } else {
                    value = costs[(i * n + j) * m + k];
                }
                scores[(i * n + j) * m + k] = (3 * scores[(i * n + j) * m + k - 1] + value) / 4;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_costs_0173_setup(int n, int m, int *costs, int *scores) {
    for (int i = 0; i < CHANNELS * n * m; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < CHANNELS * n * m; i++)
        scores[i] = scramble(i, 2) % 1024;
}
