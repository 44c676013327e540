/* On int: time steps, 3-D stencil, data branch, division, upsampling. */
#include <stdint.h>

void smooth_costs_0070(int n, int m, int p, int steps, int *restrict costs, const int *restrict scores,
                       const int *restrict active, int *restrict votes, int *restrict ranks,
                       const int *restrict stock) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                for (int k = 1; k < p - 1; k++) {
                    const int at = (i * m + j) * p + k;
                    const int part = costs[((i - 1) * m + j) * p + k] + costs[(i * m + j - 1) * p + k];
                    const int part2 = part + costs[(i * m + j) * p + k - 1] + costs[(i * m + j) * p + k + 1];
                    const int part3 = part2 + costs[(i * m + j + 1) * p + k] + costs[((i + 1) * m + j) * p + k];
                    int value;
                    if (active[at]) {
                        const int left = (part3 + costs[at]) / 7;
                        const int right = 7 * scores[at] + 4;
                        value = left > right ? left : right;
                    } else {
                        value = (part3 + costs[at]) / 7;
                    }
                    votes[at] = value >> 3;
                }
            }
        }
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                for (int k = 1; k < p - 1; k++) {
                    const int at = (i * m + j) * p + k;
                    const int part = votes[((i - 1) * m + j) * p + k] + votes[(i * m + j - 1) * p + k];
                    const int part2 = part + votes[(i * m + j) * p + k - 1] + votes[(i * m + j) * p + k + 1];
                    const int part3 = part2 + votes[(i * m + j + 1) * p + k] + votes[((i + 1) * m + j) * p + k];
                    const int t = (part3 + votes[at]) / 7;
                    ranks[at] = (3 * ranks[at] + (t > 768 ? 768 : t) / (1 + costs[at])) / 4;
                }
            }
        }
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                for (int k = 1; k < p - 1; k++) {
                    const int at = (i * m + j) * p + k;
                    const int part = ranks[((i - 1) * m + j - 1) * p + k - 1] + ranks[((i - 1) * m + j - 1) * p + k];
                    const int part2 = part + ranks[((i - 1) * m + j - 1) * p + k + 1] + ranks[((i - 1) * m + j) * p + k - 1];
                    const int part3 = part2 + ranks[((i - 1) * m + j) * p + k] + ranks[((i - 1) * m + j) * p + k + 1];
                    const int part4 = part3 + ranks[((i - 1) * m + j + 1) * p + k - 1] + ranks[((i - 1) * m + j + 1) * p + k];
                    const int part5 = part4 + ranks[((i - 1) * m + j + 1) * p + k + 1] + ranks[(i * m + j - 1) * p + k - 1];
                    const int part6 = part5 + ranks[(i * m + j - 1) * p + k] + ranks[(i * m + j - 1) * p + k + 1];
                    const int part7 = part6 + ranks[(i * m + j) * p + k - 1] + ranks[(i * m + j) * p + k + 1];
                    const int part8 = part7 + ranks[(i * m + j + 1) * p + k - 1] + ranks[(i * m + j + 1) * p + k];
                    const int part9 = part8 + ranks[(i * m + j + 1) * p + k + 1] + ranks[((i + 1) * m + j - 1) * p + k - 1];
                    const int part10 = part9 + ranks[((i + 1) * m + j - 1) * p + k] + ranks[((i + 1) * m + j - 1) * p + k + 1];
                    const int part11 = part10 + ranks[((i + 1) * m + j) * p + k - 1] + ranks[((i + 1) * m + j) * p + k];
                    const int part12 = part11 + ranks[((i + 1) * m + j) * p + k + 1] + ranks[((i + 1) * m + j + 1) * p + k - 1];
                    const int part13 = part12 + ranks[((i + 1) * m + j + 1) * p + k] + ranks[((i + 1) * m + j + 1) * p + k + 1];
                    const int left = (part13 + ranks[at]) / 27;
                    const int right = stock[(i * m + j / 2) * p + k / 2];
                    costs[at] = left > right ? left : right;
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

void smooth_costs_0070_setup(int n, int m, int p, int steps, int *costs, int *scores, int *active,
                             int *votes, int *ranks, int *stock) {
    (void)steps, (void)votes;
    for (int i = 0; i < n * m * p; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n * m * p; i++)
        scores[i] = scramble(i, 2) % 1024;
    for (int i = 0; i < n * m * p; i++)
        active[i] = scramble(i / 128, 0) % 100 < 50;
    for (int i = 0; i < n * m * p; i++)
        ranks[i] = scramble(i, 5) % 1024;
    for (int i = 0; i < n * m * p; i++)
        stock[i] = scramble(i, 6) % 1024;
}
