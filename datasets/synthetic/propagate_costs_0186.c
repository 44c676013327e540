/* On int: time steps, 1-D sparse rows. */
#include <stdint.h>

void propagate_costs_0186(int n, int steps, int *costs, const int *start, const int *column,
                          const int *scores, int *votes, const int *start2, const int *column2,
                          const int *ranks, const int *stock) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            int sum = 0;
            /* gpuworth: trips=32 */
            for (int k = start[i]; k < start[i + 1]; k++) {
                sum += costs[column[k]] + scores[k];
            }
            votes[i] = (3 * (sum / 32) + 2) >> 4;
        }
        for (int i = 0; i < n; i++) {
            int sum = 0;
            /* gpuworth: trips=32 */
            for (int k = start2[i]; k < start2[i + 1]; k++) {
                sum += votes[column2[k]] * ranks[k];
            }
            const int left = (sum / 32) & 32767;
            const int right = stock[i];
            costs[i] = (left < right ? left : right) & 1023;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_costs_0186_setup(int n, int steps, int *costs, int *start, int *column, int *scores,
                                int *votes, int *start2, int *column2, int *ranks, int *stock) {
    (void)steps, (void)votes;
    for (int i = 0; i < n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n + 1; i++)
        start[i] = 32 * i + (i % n ? scramble(i, 2) % 16 : 0);
    for (int i = 0; i < 32 * n; i++)
        column[i] = scramble(i, 3) % n;
    for (int i = 0; i < 32 * n; i++)
        scores[i] = scramble(i, 4) % 1024;
    for (int i = 0; i < n + 1; i++)
        start2[i] = 32 * i + (i % n ? scramble(i, 6) % 32 : 0);
    for (int i = 0; i < 32 * n; i++)
        column2[i] = scramble(i, 7) % n;
    for (int i = 0; i < 32 * n; i++)
        ranks[i] = scramble(i, 8) % 1024;
    for (int i = 0; i < n; i++)
        stock[i] = scramble(i, 9) % 1024;
}
