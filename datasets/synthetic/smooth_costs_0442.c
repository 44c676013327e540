/* On int: time steps, 2-D stencil, index remainder, 2-D map, triangular loop, transposed access. */
#include <stdint.h>

#define PERIOD 16
#define KINDS 256

void smooth_costs_0442(int n, int steps, int *restrict costs, const int *restrict scores,
                       const int *restrict votes, int *restrict ranks, const uint8_t *restrict kind,
                       const int *restrict stock) {
    for (int step = 0; step < steps; step++) {
        for (int i = 2; i < n; i++) {
            for (int j = 2; j < n; j++) {
                const int at = i * n + j;
                const int part = costs[(i - 2) * n + j] + 2 * costs[(i - 1) * n + j] + costs[i * n + j - 2];
                const int part2 = (part + 2 * costs[i * n + j - 1] + costs[at]) / 7 * scores[j % PERIOD];
                ranks[at] = ((part2 & 32767) + 3 * votes[j]) & 1023;
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j <= i; j++) {
                costs[j * n + i] = (3 * costs[j * n + i] + ((ranks[j * n + i] ^ stock[kind[j * n + i]]) ^ votes[j])) / 4;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_costs_0442_setup(int n, int steps, int *costs, int *scores, int *votes, int *ranks,
                             uint8_t *kind, int *stock) {
    (void)steps, (void)ranks;
    for (int i = 0; i < n * n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < PERIOD; i++)
        scores[i] = scramble(i, 2) % 1024;
    for (int i = 0; i < n; i++)
        votes[i] = scramble(i, 3) % 1024;
    for (int i = 0; i < n * n; i++)
        kind[i] = scramble(i, 5) % 256;
    for (int i = 0; i < KINDS; i++)
        stock[i] = scramble(i, 6) % 1024;
}
