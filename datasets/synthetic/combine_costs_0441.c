/* On int: 1-D map, index branch. */
#include <stdint.h>

void combine_costs_0441(int n, const int *costs, const int *scores, int *votes) {
    for (int i = 0; i < n; i++) {
        if (i > 0 && i < n - 1) {
            votes[i] = costs[i] * scores[i];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_costs_0441_setup(int n, int *costs, int *scores, int *votes) {
    (void)votes;
    for (int i = 0; i < n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n; i++)
        scores[i] = scramble(i, 2) % 1024;
}
