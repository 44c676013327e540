/* On int: short inner loop, 2-D recurrence. */
#include <stdint.h>

#define WIDTH 6

void sweep_costs_0270(int n, const int *costs, int *scores, const int *votes) {
    for (int i = 0; i < n; i++) {
        for (int j = 1; j < WIDTH; j++) {
            scores[i * WIDTH + j] = ((scores[i * WIDTH + j - 1] * costs[i * WIDTH + j]) ^ votes[i]) & 1023;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_costs_0270_setup(int n, int *costs, int *scores, int *votes) {
    for (int i = 0; i < n * WIDTH; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n * WIDTH; i++)
        scores[i] = scramble(i, 2) % 1024;
    for (int i = 0; i < n; i++)
        votes[i] = scramble(i, 3) % 1024;
}
