/* On uint64_t: interleaved data, 1-D fold, triangular loop, all pairs, division, table look-up. */
#include <stdint.h>

#define KINDS 256

void project_keys_0123(int n, const uint64_t *keys, const uint8_t *kind, const uint64_t *salts,
                       uint64_t *digests) {
    for (int i = 0; i < n; i++) {
        uint64_t sum = 0;
        for (int j = i; j < n; j++) {
            const uint64_t part = (keys[4 * j] * keys[4 * j + 1]) ^ (89 * keys[4 * j + 2] + 45);
            sum += ((part ^ keys[4 * i]) ^ keys[4 * i + 1]) / (keys[4 * i + 2] | 1);
        }
        digests[i] = sum * salts[kind[i]];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_keys_0123_setup(int n, uint64_t *keys, uint8_t *kind, uint64_t *salts, uint64_t *digests) {
    (void)digests;
    for (int i = 0; i < 4 * n; i++)
        keys[i] = scramble(i, 1) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < n; i++)
        kind[i] = scramble(i, 2) % 256;
    for (int i = 0; i < KINDS; i++)
        salts[i] = scramble(i, 3) * 0x9e3779b97f4a7c15u;
}
