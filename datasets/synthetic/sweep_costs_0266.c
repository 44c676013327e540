/* On int: 2-D recurrence. */
#include <stdint.h>

void sweep_costs_0266(int n, const int *restrict costs, int *restrict scores) {
    for (int i = 0; i < n; i++) {
        for (int j = 1; j < n; j++) {
            scores[i * n + j] = scores[i * n + j - 1] ^ costs[i * n + j];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_costs_0266_setup(int n, int *costs, int *scores) {
    for (int i = 0; i < n * n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n * n; i++)
        scores[i] = scramble(i, 2) % 1024;
}
