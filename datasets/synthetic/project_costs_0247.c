/* On int: 2-D fold, 2-D map, data branch. */
#include <stdint.h>

void project_costs_0247(int n, const int *costs, const int *scores, int *votes, const int *active,
                        int *ranks) {
    for (int i = 0; i < n; i++) {
        int sum = 0;
        for (int j = 0; j < n; j++) {
            sum += (costs[i * n + j] * (5 * scores[j] + 3)) & 65535;
        }
        votes[i] = sum;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const int at = i * n + j;
            if (active[at]) {
                const int t = costs[at];
                ranks[at] = t > 768 ? 768 : t;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_costs_0247_setup(int n, int *costs, int *scores, int *votes, int *active, int *ranks) {
    (void)votes, (void)ranks;
    for (int i = 0; i < n * n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n; i++)
        scores[i] = scramble(i, 2) % 1024;
    for (int i = 0; i < n * n; i++)
        active[i] = scramble(i, 4) % 100 < 10;
}
