/* On int: 2-D fold, triangular loop, matrix product. */
#include <stdint.h>

void project_costs_0304(int n, int m, const int *restrict costs, int *restrict scores,
                        const int *restrict votes, int *restrict ranks, const int *restrict stock) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            scores[i * m + j] = 0;
            for (int k = 0; k <= i; k++) {
                scores[i * m + j] += ((5 * costs[i * n + k] + 3) * votes[j * n + k]) & 65535;
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = i; j < n; j++) {
            ranks[i * n + j] = 0;
            for (int k = 0; k < m; k++) {
                ranks[i * n + j] += (scores[i * m + k] ^ stock[j * m + k]) & 65535;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_costs_0304_setup(int n, int m, int *costs, int *scores, int *votes, int *ranks, int *stock) {
    (void)scores, (void)ranks;
    for (int i = 0; i < n * n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < m * n; i++)
        votes[i] = scramble(i, 3) % 1024;
    for (int i = 0; i < n * m; i++)
        stock[i] = scramble(i, 5) % 1024;
}
