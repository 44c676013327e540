/* On int: 1-D sliding window, data branch, 1-D fold, matrix times vector, 1-D map. */
#include <stdint.h>

#define TAPS 8

void filter_costs_0212(int n, const int *costs, const int *scores, int *votes, int *ranks, const int *stock,
                       const int *demand, int *credits) {
    for (int i = 0; i < n - TAPS + 1; i++) {
        int sum = 0;
        for (int di = 0; di < TAPS; di++) {
            if (costs[i + di] > 511) {
                sum += costs[i + di] * scores[di];
            }
        }
        votes[i] = sum;
    }
    for (int i = 0; i < n; i++) {
        ranks[i] = 0;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            ranks[j] += ((votes[i] & 32767) * stock[j * n + i]) & 65535;
        }
    }
    for (int i = 0; i < n; i++) {
        const int left = ranks[i] & 32767;
        const int right = demand[i];
        credits[i] = left > right ? left - right : right - left;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void filter_costs_0212_setup(int n, int *costs, int *scores, int *votes, int *ranks, int *stock,
                             int *demand, int *credits) {
    (void)votes, (void)ranks, (void)credits;
    for (int i = 0; i < n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < TAPS; i++)
        scores[i] = scramble(i, 2) % 1024;
    for (int i = 0; i < n * n; i++)
        stock[i] = scramble(i, 5) % 1024;
    for (int i = 0; i < n; i++)
        demand[i] = scramble(i, 6) % 1024;
}
