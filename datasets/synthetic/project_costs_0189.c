/* On int: 2-D fold, matrix product, division. */
#include <stdint.h>

void project_costs_0189(int n, int m, const int *costs, int *scores, const int *votes) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            scores[i * m + j] = 0;
        }
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < m; k++) {
                scores[i * m + k] += costs[i * n + j] / (1 + 3 * votes[j * m + k] + 2);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_costs_0189_setup(int n, int m, int *costs, int *scores, int *votes) {
    (void)scores;
    for (int i = 0; i < n * n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n * m; i++)
        votes[i] = scramble(i, 3) % 1024;
}
