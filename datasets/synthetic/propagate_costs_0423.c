/* On int: time steps, swapped buffers, 1-D sparse rows, nearby indices, division. */
#include <stdint.h>

void propagate_costs_0423(int n, int steps, int *costs, int *next_costs, const int *start,
                          const int *column) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            int sum = 0;
            /* gpuworth: trips=32 */
            for (int k = start[i]; k < start[i + 1]; k++) {
                sum += costs[column[k]] % 97;
            }
            next_costs[i] = sum / 32;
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

void propagate_costs_0423_setup(int n, int steps, int *costs, int *next_costs, int *start, int *column) {
    (void)steps, (void)next_costs;
    for (int i = 0; i < n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n + 1; i++)
        start[i] = 32 * i + (i % n ? scramble(i, 3) % 16 : 0);
    for (int i = 0; i < 32 * n; i++)
        column[i] = (i / 32 + scramble(i, 4) % 4096) % n;
}
