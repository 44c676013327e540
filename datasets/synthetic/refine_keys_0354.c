/* On uint64_t: 2-D latency chain, division. */
#include <stdint.h>

static uint64_t response_of(uint64_t x) {
    const uint64_t t = x ^ (x >> 36);
    return ((t << 52) | (t >> 12)) / ((x % 1009) | 1);
}

void refine_keys_0354(int rows, int cols, int passes, const uint64_t *restrict keys,
                      const uint64_t *restrict salts, uint64_t *restrict digests) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            const uint64_t this_keys = keys[i * cols + j];
            const uint64_t this_salts = salts[i];
            uint64_t state = 1;
            for (int pass = 0; pass < passes; pass++) {
                state = (response_of(state) ^ this_keys) ^ this_salts;
            }
            digests[i * cols + j] = state;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void refine_keys_0354_setup(int rows, int cols, int passes, uint64_t *keys, uint64_t *salts,
                            uint64_t *digests) {
    (void)passes, (void)digests;
    for (int i = 0; i < rows * cols; i++)
        keys[i] = scramble(i, 1) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < rows; i++)
        salts[i] = scramble(i, 2) * 0x9e3779b97f4a7c15u;
}
