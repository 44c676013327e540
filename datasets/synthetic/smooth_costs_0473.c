/* On int: time steps, 2-D stencil, grid maximum, 2-D map, in place. */
#include <stdint.h>

void smooth_costs_0473(int rows, int cols, int steps, int *restrict costs) {
    for (int step = 0; step < steps; step++) {
        int peak = 0;
        for (int i = 1; i < rows - 1; i++) {
            for (int j = 1; j < cols - 1; j++) {
                const int at = i * cols + j;
                const int part = costs[(i - 1) * cols + j - 1] + costs[(i - 1) * cols + j];
                const int part2 = part + costs[(i - 1) * cols + j + 1] + costs[i * cols + j - 1];
                const int part3 = part2 + costs[i * cols + j + 1] + costs[(i + 1) * cols + j - 1];
                const int part4 = part3 + costs[(i + 1) * cols + j] + costs[(i + 1) * cols + j + 1];
                const int candidate = (part4 + costs[at]) / 9;
                if (candidate > peak)
                    peak = candidate;
            }
        }
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                costs[i * cols + j] = (costs[i * cols + j] + peak) >> 1;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_costs_0473_setup(int rows, int cols, int steps, int *costs) {
    (void)steps;
    for (int i = 0; i < rows * cols; i++)
        costs[i] = scramble(i, 1) % 1024;
}
