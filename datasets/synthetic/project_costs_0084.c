/* On int: short outer loop, 3-D fold. */
#include <stdint.h>

#define CHANNELS 256

void project_costs_0084(int n, int m, const int *costs, int *scores, const int *votes, int *ranks,
                        const int *stock) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < m; j++) {
            scores[i * m + j] = 0;
            for (int k = 0; k < n; k++) {
                scores[i * m + j] += (costs[(i * n + k) * m + j] * votes[k]) >> 4;
            }
        }
    }
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            ranks[i * n + j] = 0;
        }
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < n; k++) {
                ranks[i * n + k] += (costs[(i * n + k) * m + j] * stock[(i * n + k) * m + j]) >> 4;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_costs_0084_setup(int n, int m, int *costs, int *scores, int *votes, int *ranks, int *stock) {
    (void)scores, (void)ranks;
    for (int i = 0; i < CHANNELS * n * m; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n; i++)
        votes[i] = scramble(i, 3) % 1024;
    for (int i = 0; i < CHANNELS * n * m; i++)
        stock[i] = scramble(i, 5) % 1024;
}
