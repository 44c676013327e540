/* On int64_t: 3-D fold. */
#include <stdint.h>

void project_costs_0166(int n, const int64_t *restrict costs, int64_t *restrict scores,
                        const int64_t *restrict votes) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            scores[i * n + j] = 0;
            for (int k = 0; k < n; k++) {
                scores[i * n + j] += (costs[(i * n + j) * n + k] * votes[k]) >> 4;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_costs_0166_setup(int n, int64_t *costs, int64_t *scores, int64_t *votes) {
    (void)scores;
    for (int i = 0; i < n * n * n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < n; i++)
        votes[i] = scramble(i, 3) % 1024;
}
