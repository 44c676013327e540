/* On int: 3-D map, in place, transposed access. */
#include <stdint.h>

static int transfer(int x, int y) {
    const int t = x ^ (x >> 2);
    return (t > 768 ? 768 : t) * y;
}

void combine_costs_0458(int ni, int nj, int nk, int *restrict costs, const int *restrict scores) {
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nk; j++) {
            for (int k = 0; k < nj; k++) {
                const int at = (i * nj + k) * nk + j;
                costs[at] = transfer(costs[at], scores[i * nk + j]) & 1023;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_costs_0458_setup(int ni, int nj, int nk, int *costs, int *scores) {
    for (int i = 0; i < ni * nj * nk; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < ni * nk; i++)
        scores[i] = scramble(i, 2) % 1024;
}
