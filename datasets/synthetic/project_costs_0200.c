/* On int: 2-D fold, grid sum, division. */
#include <stdint.h>

uint64_t project_costs_0200(int ni, int nj, const int *costs) {
    uint64_t total = 0;
    for (int i = 0; i < ni; i++) {
        int sum = 0;
        for (int j = 0; j < nj; j++) {
            const int base = 5 * (costs[i * nj + j] % 10) + 3;
            const int t = base % 97;
            sum += (base ^ (base >> 2)) / (1 + (t > 73 ? 73 : t));
        }
        total += sum;
    }
    return total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_costs_0200_setup(int ni, int nj, int *costs) {
    for (int i = 0; i < ni * nj; i++)
        costs[i] = scramble(i, 1) % 1024;
}
