/* On uint64_t: 3-D fold, grid sum, matrix product. */
#include <stdint.h>

uint64_t project_keys_0067(int n, const uint64_t *keys, const uint64_t *salts) {
    uint64_t total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                uint64_t sum = 0;
                for (int l = 0; l < n; l++) {
                    sum += keys[(i * n + j) * n + l] * salts[l * n + k];
                }
                total += sum / n;
            }
        }
    }
    return total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_keys_0067_setup(int n, uint64_t *keys, uint64_t *salts) {
    for (int i = 0; i < n * n * n; i++)
        keys[i] = scramble(i, 1) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < n * n; i++)
        salts[i] = scramble(i, 2) * 0x9e3779b97f4a7c15u;
}
