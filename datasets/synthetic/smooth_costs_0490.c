/* On int: time steps, 3-D stencil, index remainder. */
#include <stdint.h>

#define PERIOD 50

void smooth_costs_0490(int n, int m, int p, int steps, int *costs, int *scores, const int *votes,
                       const int *ranks) {
    for (int step = 0; step < steps; step++) {
        for (int i = 2; i < n - 2; i++) {
            for (int j = 2; j < m - 2; j++) {
                for (int k = 2; k < p - 2; k++) {
                    const int at = (i * m + j) * p + k;
                    const int part = costs[((i - 2) * m + j) * p + k] + 2 * costs[((i - 1) * m + j) * p + k];
                    const int part2 = part + costs[(i * m + j - 2) * p + k] + 2 * costs[(i * m + j - 1) * p + k];
                    const int part3 = part2 + costs[(i * m + j) * p + k - 2] + 2 * costs[(i * m + j) * p + k - 1];
                    const int part4 = part3 + 2 * costs[(i * m + j) * p + k + 1] + costs[(i * m + j) * p + k + 2];
                    const int part5 = part4 + 2 * costs[(i * m + j + 1) * p + k] + costs[(i * m + j + 2) * p + k];
                    const int part6 = part5 + 2 * costs[((i + 1) * m + j) * p + k] + costs[((i + 2) * m + j) * p + k];
                    scores[at] = (5 * ((part6 + costs[at]) / 19) + 3) >> 3;
                }
            }
        }
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                for (int k = 1; k < p - 1; k++) {
                    const int at = (i * m + j) * p + k;
                    const int part = scores[((i - 1) * m + j) * p + k] + scores[(i * m + j - 1) * p + k];
                    const int part2 = part + scores[(i * m + j) * p + k - 1] + scores[(i * m + j) * p + k + 1];
                    const int part3 = part2 + scores[(i * m + j + 1) * p + k] + scores[((i + 1) * m + j) * p + k];
                    const int left = (part3 + scores[at]) / 7;
                    const int right = votes[at];
                    const int left2 = left > right ? left : right;
                    const int right2 = ranks[k % PERIOD];
                    costs[at] = (3 * costs[at] + (left2 > right2 ? left2 : right2)) / 4;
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

void smooth_costs_0490_setup(int n, int m, int p, int steps, int *costs, int *scores, int *votes,
                             int *ranks) {
    (void)steps, (void)scores;
    for (int i = 0; i < n * m * p; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n * m * p; i++)
        votes[i] = scramble(i, 3) % 1024;
    for (int i = 0; i < PERIOD; i++)
        ranks[i] = scramble(i, 4) % 1024;
}
