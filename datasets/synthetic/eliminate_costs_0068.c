/* On int: 2-D elimination, in place, a launch per pivot, division, 2-D map, transposed access, 2-D fold. */
#include <stdint.h>

void eliminate_costs_0068(int n, int *costs, int *scores, int *votes) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            costs[i * n + k] = (costs[i * n + k] + costs[k * n + k]) >> 1;
        }
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < i + 1; j++) {
                const int t = costs[i * n + j];
                costs[i * n + j] = (costs[i * n + k] * costs[j * n + k] / (1 + (t > 768 ? 768 : t))) & 1023;
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            scores[j * n + i] = costs[j * n + i];
        }
    }
    for (int i = 0; i < n; i++) {
        int sum = 0;
        for (int j = 0; j < n; j++) {
            sum += scores[i * n + j];
        }
        votes[i] = sum;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void eliminate_costs_0068_setup(int n, int *costs, int *scores, int *votes) {
    (void)scores, (void)votes;
    for (int i = 0; i < n * n; i++)
        costs[i] = scramble(i, 1) % 1024;
}
