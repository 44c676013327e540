/* On int: 2-D recurrence. */
#include <stdint.h>

void sweep_costs_0266(int rows, int cols, const int *restrict costs, int *restrict scores) {
    for (int i = 0; i < rows; i++) {
        for (int j = 1; j < cols; j++) {
            scores[i * cols + j] = (3 * scores[i * cols + j - 1] + costs[i * cols + j]) / 4;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_costs_0266_setup(int rows, int cols, int *costs, int *scores) {
    for (int i = 0; i < rows * cols; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < rows * cols; i++)
        scores[i] = scramble(i, 2) % 1024;
}
