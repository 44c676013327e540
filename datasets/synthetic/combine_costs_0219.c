/* On int: short inner loop, 2-D map, transposed access, histogram. */
#include <stdint.h>

#define WIDTH 5
#define BINS 256

void combine_costs_0219(int n, const int *costs, const int *scores, int *votes, const int *where,
                        uint32_t *histogram) {
    for (int i = 0; i < WIDTH; i++) {
        for (int j = 0; j < n; j++) {
            const int at = j * WIDTH + i;
            votes[at] = costs[at] ^ scores[at];
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < WIDTH; j++) {
            histogram[where[i * WIDTH + j] & (BINS - 1)] += votes[i * WIDTH + j];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_costs_0219_setup(int n, int *costs, int *scores, int *votes, int *where, uint32_t *histogram) {
    (void)votes, (void)histogram;
    for (int i = 0; i < n * WIDTH; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n * WIDTH; i++)
        scores[i] = scramble(i, 2) % 1024;
    for (int i = 0; i < n * WIDTH; i++)
        where[i] = scramble(i, 4) % BINS;
}
