/* On int: 3-D fold, 2-D gather, grid sum. */
#include <stdint.h>

void project_costs_0084(int n, const int *restrict costs, int *restrict scores, const int *restrict votes,
                        const int *restrict where, const int *restrict ranks, uint64_t *restrict result) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            scores[i * n + j] = 0;
        }
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                scores[i * n + k] += (costs[(i * n + k) * n + j] * votes[(i * n + k) * n + j]) >> 4;
            }
        }
    }
    uint64_t total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const int from = where[i];
            total += scores[from * n + j] ^ ranks[from * n + j];
        }
    }
    *result = total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_costs_0084_setup(int n, int *costs, int *scores, int *votes, int *where, int *ranks,
                              uint64_t *result) {
    (void)scores, (void)result;
    for (int i = 0; i < n * n * n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n * n * n; i++)
        votes[i] = scramble(i, 3) % 1024;
    for (int i = 0; i < n; i++)
        where[i] = scramble(i, 4) % n;
    for (int i = 0; i < n * n; i++)
        ranks[i] = scramble(i, 5) % 1024;
}
