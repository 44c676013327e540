/* On int: short outer loop, 3-D fold, 2-D map, 2-D recurrence, a launch per row. */
#include <stdint.h>

void project_costs_0468(int channels, int n, int m, const int *costs, const int *scores, int *votes,
                        int *ranks, int *stock) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < m; j++) {
            int sum = 0;
            for (int k = 0; k < n; k++) {
                sum += (costs[(i * n + k) * m + j] * scores[k]) >> 4;
            }
            votes[i * m + j] = sum;
        }
    }
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < m; j++) {
            ranks[i * m + j] = votes[i * m + j];
        }
    }
    for (int i = 1; i < channels; i++) {
        for (int j = 1; j < m; j++) {
            const int part = ((stock[(i - 1) * m + j] + 3 * (ranks[i * m + j] & 32767)) >> 2) * stock[(i - 1) * m + j - 1];
            stock[i * m + j] = part & 1023;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_costs_0468_setup(int channels, int n, int m, int *costs, int *scores, int *votes, int *ranks,
                              int *stock) {
    (void)votes, (void)ranks;
    for (int i = 0; i < channels * n * m; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n; i++)
        scores[i] = scramble(i, 2) % 1024;
    for (int i = 0; i < channels * m; i++)
        stock[i] = scramble(i, 5) % 1024;
}
