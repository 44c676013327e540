/* On int: 1-D gather, histogram, neighbour lists, 1-D map, division. */
#include <stdint.h>

#define BINS 64
#define BINS2 256

void collect_costs_0115(int n, int degree, const int *restrict costs, const int *restrict where,
                        const int *restrict scores, const int *restrict where2,
                        uint32_t *restrict histogram, const int *restrict votes, const int *restrict where3,
                        uint32_t *restrict histogram2) {
    for (int i = 0; i < n; i++) {
        int sum = 0;
        for (int j = 0; j < degree; j++) {
            const int other = where[i * degree + j];
            sum += costs[other] * scores[i * degree + j];
        }
        histogram[where2[i] & (BINS - 1)] += sum / degree;
    }
    for (int i = 0; i < n; i++) {
        histogram2[where3[i] & (BINS2 - 1)] += costs[i] / (1 + votes[i]);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_costs_0115_setup(int n, int degree, int *costs, int *where, int *scores, int *where2,
                              uint32_t *histogram, int *votes, int *where3, uint32_t *histogram2) {
    (void)histogram, (void)histogram2;
    for (int i = 0; i < n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n * degree; i++)
        where[i] = scramble(i, 2) % n;
    for (int i = 0; i < n * degree; i++)
        scores[i] = scramble(i, 3) % 1024;
    for (int i = 0; i < n; i++)
        where2[i] = scramble(i, 4) % BINS;
    for (int i = 0; i < n; i++)
        votes[i] = scramble(i, 6) % 1024;
    for (int i = 0; i < n; i++)
        where3[i] = scramble(i, 7) % BINS2;
}
