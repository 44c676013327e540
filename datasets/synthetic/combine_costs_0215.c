/* On int: short inner loop, 2-D map, division, histogram, 2-D fold, 2-D recurrence. */
#include <stdint.h>

#define WIDTH 3
#define BINS 1024

static int response_of(int x, int y) {
    const int t = x ^ (x >> 3);
    return (t > 768 ? 768 : t) ^ (3 * y + 2);
}

void combine_costs_0215(int n, const int *restrict costs, const int *restrict scores,
                        const int *restrict where, uint32_t *restrict histogram, int *restrict votes,
                        const int *restrict ranks, int *restrict stock) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < WIDTH; j++) {
            const int at = i * WIDTH + j;
            histogram[where[at] & (BINS - 1)] += costs[at] / (1 + scores[at]);
        }
    }
    for (int i = 0; i < n; i++) {
        votes[i] = 0;
    }
    for (int i = 0; i < WIDTH; i++) {
        for (int j = 0; j < n; j++) {
            votes[j] += costs[j * WIDTH + i] * ranks[i];
        }
    }
    for (int i = 0; i < n; i++) {
        int state = 1;
        for (int j = 0; j < WIDTH; j++) {
            state = response_of(state, costs[i * WIDTH + j]) >> 2;
            stock[i * WIDTH + j] = state;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_costs_0215_setup(int n, int *costs, int *scores, int *where, uint32_t *histogram, int *votes,
                              int *ranks, int *stock) {
    (void)histogram, (void)votes, (void)stock;
    for (int i = 0; i < n * WIDTH; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n * WIDTH; i++)
        scores[i] = scramble(i, 2) % 1024;
    for (int i = 0; i < n * WIDTH; i++)
        where[i] = scramble(i, 3) % BINS;
    for (int i = 0; i < WIDTH; i++)
        ranks[i] = scramble(i, 6) % 1024;
}
