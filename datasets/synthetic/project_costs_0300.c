/* On int: 3-D fold, matrix product. */
#include <stdint.h>

void project_costs_0300(int n, int m, const int *restrict costs, int *restrict scores,
                        const int *restrict votes) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < m; k++) {
                scores[(i * n + j) * m + k] = 0;
            }
            for (int k = 0; k < n; k++) {
                for (int l = 0; l < m; l++) {
                    scores[(i * n + j) * m + l] += (costs[(i * n + j) * n + k] * votes[k * m + l]) >> 4;
                }
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_costs_0300_setup(int n, int m, int *costs, int *scores, int *votes) {
    (void)scores;
    for (int i = 0; i < n * n * n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n * m; i++)
        votes[i] = scramble(i, 3) % 1024;
}
