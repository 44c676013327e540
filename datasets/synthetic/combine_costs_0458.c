/* On int: 3-D map. */
#include <stdint.h>

static int shape(int x, int y, int z) {
    return (x < y ? x : y) * ((7 * (9 * z + 5) + 4) >> 1);
}

void combine_costs_0458(int n, int m, int p, const int *restrict costs, const int *restrict scores,
                        const int *restrict votes, int *restrict ranks) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < p; k++) {
                const int at = (i * m + j) * p + k;
                ranks[at] = shape(costs[at], scores[at], votes[j * p + k]);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_costs_0458_setup(int n, int m, int p, int *costs, int *scores, int *votes, int *ranks) {
    (void)ranks;
    for (int i = 0; i < n * m * p; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n * m * p; i++)
        scores[i] = scramble(i, 2) % 1024;
    for (int i = 0; i < m * p; i++)
        votes[i] = scramble(i, 3) % 1024;
}
