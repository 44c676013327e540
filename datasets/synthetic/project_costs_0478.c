/* On int64_t: 1-D fold, grid sum, all pairs, division. */
#include <stdint.h>

static int64_t transfer(int64_t x, int64_t y) {
    return (5 * x + 3) * (5 * (y > 768 ? 768 : y) + 3) / (1 + (x ^ (x >> 5)));
}

void project_costs_0478(int n, const int64_t *restrict costs, uint64_t *restrict result) {
    uint64_t total = 0;
    for (int i = 0; i < n; i++) {
        int64_t sum = 0;
        for (int j = 0; j < n; j++) {
            sum += transfer(costs[j], costs[i]) & 65535;
        }
        total += sum;
    }
    *result = total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_costs_0478_setup(int n, int64_t *costs, uint64_t *result) {
    (void)result;
    for (int i = 0; i < n; i++)
        costs[i] = scramble(i, 1) % 1024;
}
