/* On int: interleaved data, 1-D gather, 1-D map, data branch, division. */
#include <stdint.h>

void collect_costs_0277(int n, const int *costs, const int *where, int *scores, int *votes,
                        const int *ranks, int *stock) {
    for (int i = 0; i < n; i++) {
        const int from = where[i];
        const int left = costs[3 * from];
        const int right = costs[3 * from + 1];
        scores[i] = (left > right ? left : right) ^ costs[3 * from + 2];
    }
    for (int i = 0; i < n; i++) {
        votes[i] = scores[i] + costs[3 * i];
    }
    for (int i = 0; i < n; i++) {
        int value;
        if (ranks[i] > 767) {
            const int t = votes[i];
            value = (t ^ (t >> 2)) % 97;
        } else {
            value = votes[i];
        }
        stock[i] = value;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_costs_0277_setup(int n, int *costs, int *where, int *scores, int *votes, int *ranks,
                              int *stock) {
    (void)scores, (void)votes, (void)stock;
    for (int i = 0; i < 3 * n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n; i++)
        where[i] = scramble(i, 2) % n;
    for (int i = 0; i < n; i++)
        ranks[i] = scramble(i, 5) % 1024;
}
