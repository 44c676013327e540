/* On int: time steps, 1-D fold, all pairs, division, matrix times vector. */
#include <stdint.h>

void project_costs_0133(int n, int steps, int *costs, int *scores, const int *votes, int *ranks) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            int sum = 0;
            for (int j = 0; j < n; j++) {
                sum += costs[j] / (1 + costs[i]);
            }
            scores[i] = sum / n;
        }
        for (int i = 0; i < n; i++) {
            int sum = 0;
            for (int j = 0; j < n; j++) {
                sum += (scores[j] * votes[j * n + i]) >> 4;
            }
            ranks[i] = (sum / n) & 1023;
        }
        for (int i = 0; i < n; i++) {
            int sum = 0;
            for (int j = 0; j < n; j++) {
                sum += (ranks[j] * votes[i * n + j]) >> 4;
            }
            costs[i] = (3 * costs[i] + ((sum / n) & 1023)) / 4;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_costs_0133_setup(int n, int steps, int *costs, int *scores, int *votes, int *ranks) {
    (void)steps, (void)scores, (void)ranks;
    for (int i = 0; i < n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n * n; i++)
        votes[i] = scramble(i, 3) % 1024;
}
