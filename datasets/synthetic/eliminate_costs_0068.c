/* On int: 2-D elimination, in place, a launch per pivot, division, 2-D map, triangular loop, 2-D fold. */
#include <stdint.h>

void eliminate_costs_0068(int n, int m, int *restrict costs, const int *restrict scores,
                          const int *restrict votes, int *restrict ranks, int *restrict stock,
                          const int *restrict demand, const int *restrict credits) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            costs[i * n + k] = (costs[i * n + k] + costs[k * n + k]) >> 1;
        }
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < n; j++) {
                const int base = costs[i * n + j];
                const int part = costs[i * n + k] * ((7 * (9 * costs[k * n + j] + 5) + 4) >> 1);
                const int left = part & 32767;
                const int right = 5 * base + 3;
                costs[i * n + j] = ((left < right ? left : right) / (1 + base)) & 1023;
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = i; j < n; j++) {
            ranks[i * n + j] = (costs[i * n + j] ^ scores[i * n + j]) + 3 * votes[j * n + i];
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            stock[i * m + j] = 0;
            for (int k = 0; k < n; k++) {
                const int part = ((ranks[i * n + k] * demand[j * n + k]) & 32767) + 3 * credits[j * n + k];
                stock[i * m + j] += part;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void eliminate_costs_0068_setup(int n, int m, int *costs, int *scores, int *votes, int *ranks, int *stock,
                                int *demand, int *credits) {
    (void)ranks, (void)stock;
    for (int i = 0; i < n * n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n * n; i++)
        scores[i] = scramble(i, 2) % 1024;
    for (int i = 0; i < n * n; i++)
        votes[i] = scramble(i, 3) % 1024;
    for (int i = 0; i < m * n; i++)
        demand[i] = scramble(i, 6) % 1024;
    for (int i = 0; i < m * n; i++)
        credits[i] = scramble(i, 7) % 1024;
}
