/* On uint64_t: 2-D fold, grid sum, triangular loop. */
#include <stdint.h>

void project_keys_0455(int n, const uint64_t *restrict keys, const uint64_t *restrict salts,
                       uint64_t *restrict result) {
    uint64_t total = 0;
    for (int i = 0; i < n; i++) {
        uint64_t sum = 0;
        for (int j = i; j < n; j++) {
            const uint64_t base = keys[i * n + j];
            const uint64_t t = base * 0x9e3779b97f4a7c15u;
            const uint64_t part = base * 0x9e3779b97f4a7c15u * 0x9e3779b97f4a7c15u * (t ^ (t >> 39));
            sum += part * base;
        }
        total += sum * salts[i];
    }
    *result = total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_keys_0455_setup(int n, uint64_t *keys, uint64_t *salts, uint64_t *result) {
    (void)result;
    for (int i = 0; i < n * n; i++)
        keys[i] = scramble(i, 1) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < n; i++)
        salts[i] = scramble(i, 2) * 0x9e3779b97f4a7c15u;
}
