/* On int: 2-D elimination, in place, a launch per pivot. */
#include <stdint.h>

void eliminate_costs_0313(int n, int *costs) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            costs[i * n + k] = (costs[i * n + k] + costs[k * n + k]) >> 1;
        }
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                costs[i * n + j] = (((costs[i * n + k] * costs[k * n + j]) & 32767) * costs[i * n + j]) & 1023;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void eliminate_costs_0313_setup(int n, int *costs) {
    for (int i = 0; i < n * n; i++)
        costs[i] = scramble(i, 1) % 1024;
}
