/* On int: 1-D fold, all pairs, division. */
#include <stdint.h>

void project_costs_0095(int n, const int *costs, int *scores) {
    for (int i = 0; i < n; i++) {
        scores[i] = 0;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            scores[j] += costs[i] / (1 + costs[j]);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_costs_0095_setup(int n, int *costs, int *scores) {
    (void)scores;
    for (int i = 0; i < n; i++)
        costs[i] = scramble(i, 1) % 1024;
}
