/* On int: 4-D map. */
#include <stdint.h>

void combine_costs_0416(int ni, int nj, int nk, int nl, const int *costs, int *scores) {
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            for (int k = 0; k < nk; k++) {
                for (int l = 0; l < nl; l++) {
                    const int at = ((i * nj + j) * nk + k) * nl + l;
                    scores[at] = costs[at];
                }
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_costs_0416_setup(int ni, int nj, int nk, int nl, int *costs, int *scores) {
    (void)scores;
    for (int i = 0; i < ni * nj * nk * nl; i++)
        costs[i] = scramble(i, 1) % 1024;
}
