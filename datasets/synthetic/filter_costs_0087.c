/* On int: 1-D sliding window, stride 2, inner maximum, data branch. */
#include <stdint.h>

#define TAPS 5

void filter_costs_0087(int n, const int *restrict costs, int *restrict scores) {
    for (int i = 0; i < (n - TAPS) / 2; i++) {
        int best = 0;
        for (int di = 0; di < TAPS; di++) {
            if (costs[2 * i + di] > 767) {
                const int candidate = costs[2 * i + di];
                if (candidate > best)
                    best = candidate;
            }
        }
        scores[i] = 9 * best + 5;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void filter_costs_0087_setup(int n, int *costs, int *scores) {
    (void)scores;
    for (int i = 0; i < n; i++)
        costs[i] = scramble(i, 1) % 1024;
}
