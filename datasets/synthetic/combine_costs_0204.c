/* On int: 1-D map, index remainder, table look-up, histogram. */
#include <stdint.h>

#define KINDS 256
#define BINS 256

void combine_costs_0204(int n, int period, const int *costs, const int *scores, const int *votes,
                        const int *ranks, const uint8_t *kind, const int *stock, const int *where,
                        uint32_t *histogram, int *demand, int *credits) {
    for (int i = 0; i < n; i++) {
        const int this_costs = costs[i];
        const int this_scores = scores[i];
        const int this_votes = votes[i];
        const int this_ranks = ranks[i % period];
        const int this_stock = stock[kind[i]];
        const int left = (((this_costs * this_scores) & 32767) + this_votes) >> 1;
        histogram[where[i] & (BINS - 1)] += (left > this_ranks ? left : this_ranks) + this_stock;
        demand[i] = this_scores ^ this_votes;
        credits[i] = this_votes + this_ranks;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_costs_0204_setup(int n, int period, int *costs, int *scores, int *votes, int *ranks,
                              uint8_t *kind, int *stock, int *where, uint32_t *histogram, int *demand,
                              int *credits) {
    (void)histogram, (void)demand, (void)credits;
    for (int i = 0; i < n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n; i++)
        scores[i] = scramble(i, 2) % 1024;
    for (int i = 0; i < n; i++)
        votes[i] = scramble(i, 3) % 1024;
    for (int i = 0; i < period; i++)
        ranks[i] = scramble(i, 4) % 1024;
    for (int i = 0; i < n; i++)
        kind[i] = scramble(i, 5) % 256;
    for (int i = 0; i < KINDS; i++)
        stock[i] = scramble(i, 6) % 1024;
    for (int i = 0; i < n; i++)
        where[i] = scramble(i, 7) % BINS;
}
