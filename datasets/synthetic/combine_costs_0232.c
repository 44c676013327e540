/* On int: interleaved data, 1-D map, index branch. */
#include <stdint.h>

void combine_costs_0232(int n, const int *restrict costs, const int *restrict scores, int *restrict votes,
                        int *restrict ranks, int *restrict stock) {
    for (int i = 0; i < n; i++) {
        const int this_costs = costs[4 * i];
        const int this_costs2 = costs[4 * i + 1];
        const int this_costs3 = costs[4 * i + 2];
        const int this_costs4 = costs[4 * i + 3];
        const int this_scores = scores[i];
        int value;
        if (i > 0 && i < n - 1) {
            const int part = (this_costs + 3 * this_costs2 + 3 * this_costs3) * this_costs4;
            const int left = part & 32767;
            value = left < this_scores ? left : this_scores;
        } else {
            value = this_costs;
        }
        votes[i] = value;
        ranks[i] = this_costs2 + 3 * this_costs3;
        stock[i] = this_costs3 ^ this_costs4;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_costs_0232_setup(int n, int *costs, int *scores, int *votes, int *ranks, int *stock) {
    (void)votes, (void)ranks, (void)stock;
    for (int i = 0; i < 4 * n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n; i++)
        scores[i] = scramble(i, 2) % 1024;
}
