/* On int: interleaved data, 1-D fold, all pairs, division. */
#include <stdint.h>

void project_costs_0465(int n, const int *costs, int *scores) {
    for (int i = 0; i < n; i++) {
        scores[i] = 0;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const int t = costs[4 * j + 1];
            const int part = (costs[4 * i] + costs[4 * i + 1]) * (9 * costs[4 * i + 2] + 5);
            const int part2 = (((part & 32767) + 3 * (7 * costs[4 * j] + 4)) >> 1) * (t ^ (t >> 5));
            scores[j] += (part2 / (1 + 5 * costs[4 * j + 2] + 3)) & 65535;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_costs_0465_setup(int n, int *costs, int *scores) {
    (void)scores;
    for (int i = 0; i < 4 * n; i++)
        costs[i] = scramble(i, 1) % 1024;
}
