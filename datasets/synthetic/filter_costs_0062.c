/* On int: 2-D sliding window, 2-D fold, grid sum, triangular loop, matrix product, division. */
#include <stdint.h>

#define WINDOW 5

uint64_t filter_costs_0062(int n, const int *costs, const int *scores, int *votes, const int *ranks,
                           const int *stock) {
    for (int i = 0; i < n - WINDOW + 1; i++) {
        for (int j = 0; j < n - WINDOW + 1; j++) {
            int sum = 0;
            for (int di = 0; di < WINDOW; di++) {
                for (int dj = 0; dj < WINDOW; dj++) {
                    sum += costs[(i + di) * n + j + dj] * scores[di * WINDOW + dj];
                }
            }
            votes[i * n + j] = sum;
        }
    }
    uint64_t total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = i; j < n; j++) {
            int sum = 0;
            for (int k = 0; k < n; k++) {
                sum += ((votes[i * n + k] & 32767) * ranks[k * n + j] / (1 + stock[i * n + k])) & 65535;
            }
            total += sum;
        }
    }
    return total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void filter_costs_0062_setup(int n, int *costs, int *scores, int *votes, int *ranks, int *stock) {
    (void)votes;
    for (int i = 0; i < n * n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < WINDOW * WINDOW; i++)
        scores[i] = scramble(i, 2) % 1024;
    for (int i = 0; i < n * n; i++)
        ranks[i] = scramble(i, 4) % 1024;
    for (int i = 0; i < n * n; i++)
        stock[i] = scramble(i, 5) % 1024;
}
