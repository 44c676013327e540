/* On int: 1-D map, outer product, table look-up. */
#include <stdint.h>

#define KINDS 256

void combine_costs_0250(int n, const int *costs, const int *scores, const uint8_t *kind, const int *votes,
                        int *ranks) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const int t = votes[kind[i * n + j]];
            const int left = costs[i] + 3 * scores[j];
            const int right = t > 768 ? 768 : t;
            ranks[i * n + j] = left > right ? left - right : right - left;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_costs_0250_setup(int n, int *costs, int *scores, uint8_t *kind, int *votes, int *ranks) {
    (void)ranks;
    for (int i = 0; i < n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n; i++)
        scores[i] = scramble(i, 2) % 1024;
    for (int i = 0; i < n * n; i++)
        kind[i] = scramble(i, 3) % 256;
    for (int i = 0; i < KINDS; i++)
        votes[i] = scramble(i, 4) % 1024;
}
