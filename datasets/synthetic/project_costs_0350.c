/* On int64_t: short outer loop, 2-D fold, matrix product. */
#include <stdint.h>

void project_costs_0350(int channels, int n, const int64_t *costs, int64_t *scores) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < channels; j++) {
            scores[i * channels + j] = 0;
            for (int k = 0; k < n; k++) {
                const int64_t t = costs[i * n + k];
                scores[i * channels + j] += ((t ^ (t >> 4)) * costs[j * n + k]) >> 4;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_costs_0350_setup(int channels, int n, int64_t *costs, int64_t *scores) {
    (void)scores;
    for (int i = 0; i < channels * n; i++)
        costs[i] = scramble(i, 1) % 1024;
}
