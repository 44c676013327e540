/* On int: time steps, 2-D stencil, grid sum, 2-D map, in place. */
#include <stdint.h>

void smooth_costs_0264(int n, int steps, int *restrict costs) {
    for (int step = 0; step < steps; step++) {
        uint64_t total = 0;
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                const int part = costs[(i - 1) * n + j - 1] + costs[(i - 1) * n + j] + costs[(i - 1) * n + j + 1];
                const int part2 = part + costs[i * n + j - 1] + costs[i * n + j + 1] + costs[(i + 1) * n + j - 1];
                const int part3 = part2 + costs[(i + 1) * n + j] + costs[(i + 1) * n + j + 1];
                total += (part3 + costs[i * n + j]) / 9;
            }
        }
        const int overall = total / ((uint64_t)n * n);
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                costs[i * n + j] = (costs[i * n + j] * overall) & 1023;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_costs_0264_setup(int n, int steps, int *costs) {
    (void)steps;
    for (int i = 0; i < n * n; i++)
        costs[i] = scramble(i, 1) % 1024;
}
