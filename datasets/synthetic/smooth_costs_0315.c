/* On int64_t: time steps, 2-D stencil. */
#include <stdint.h>

void smooth_costs_0315(int n, int m, int steps, int64_t *costs, const int64_t *scores, int64_t *votes,
                       const int64_t *ranks, const int64_t *stock) {
    for (int step = 0; step < steps; step++) {
        for (int i = 3; i < n - 3; i++) {
            for (int j = 3; j < m - 3; j++) {
                const int64_t part = costs[(i - 3) * m + j] + costs[(i - 2) * m + j] + costs[(i - 1) * m + j];
                const int64_t part2 = part + costs[i * m + j - 3] + costs[i * m + j - 2] + costs[i * m + j - 1];
                const int64_t part3 = part2 + costs[i * m + j + 1] + costs[i * m + j + 2] + costs[i * m + j + 3];
                const int64_t part4 = part3 + costs[(i + 1) * m + j] + costs[(i + 2) * m + j] + costs[(i + 3) * m + j];
                votes[i * m + j] = ((part4 + costs[i * m + j]) / 13) ^ scores[i];
            }
        }
        for (int i = 4; i < n - 4; i++) {
            for (int j = 4; j < m - 4; j++) {
                const int64_t part = votes[(i - 4) * m + j] + 2 * votes[(i - 3) * m + j] + 3 * votes[(i - 2) * m + j];
                const int64_t part2 = part + 4 * votes[(i - 1) * m + j] + votes[i * m + j - 4] + 2 * votes[i * m + j - 3];
                const int64_t part3 = part2 + 3 * votes[i * m + j - 2] + 4 * votes[i * m + j - 1];
                const int64_t part4 = part3 + 4 * votes[i * m + j + 1] + 3 * votes[i * m + j + 2];
                const int64_t part5 = part4 + 2 * votes[i * m + j + 3] + votes[i * m + j + 4] + 4 * votes[(i + 1) * m + j];
                const int64_t part6 = part5 + 3 * votes[(i + 2) * m + j] + 2 * votes[(i + 3) * m + j];
                const int64_t part7 = (part6 + votes[(i + 4) * m + j] + votes[i * m + j]) / 41 * ranks[i];
                const int64_t left = part7 & 32767;
                const int64_t right = stock[i * m + j];
                costs[i * m + j] = (left > right ? left : right) & 1023;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_costs_0315_setup(int n, int m, int steps, int64_t *costs, int64_t *scores, int64_t *votes,
                             int64_t *ranks, int64_t *stock) {
    (void)steps, (void)votes;
    for (int i = 0; i < n * m; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n; i++)
        scores[i] = scramble(i, 2) % 1024;
    for (int i = 0; i < n; i++)
        ranks[i] = scramble(i, 4) % 1024;
    for (int i = 0; i < n * m; i++)
        stock[i] = scramble(i, 5) % 1024;
}
