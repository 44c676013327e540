/* On int: time steps, swapped buffers, 2-D recurrence. */
#include <stdint.h>

void sweep_costs_0378(int n, int steps, int *costs, int *next_costs) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            for (int j = 1; j < n; j++) {
                next_costs[j * n + i] = (3 * next_costs[(j - 1) * n + i] + costs[j * n + i]) / 4;
            }
        }
        int *spare = costs;
        costs = next_costs;
        next_costs = spare;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_costs_0378_setup(int n, int steps, int *costs, int *next_costs) {
    (void)steps, (void)next_costs;
    for (int i = 0; i < n * n; i++)
        costs[i] = scramble(i, 1) % 1024;
}
