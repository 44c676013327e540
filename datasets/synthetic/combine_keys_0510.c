/* On uint32_t: 1-D map, division, 1-D fold, matrix times vector. */
#include <stdint.h>

void combine_keys_0510(int n, const uint32_t *restrict keys, uint32_t *restrict salts,
                       uint32_t *restrict digests, const uint32_t *restrict words,
                       const uint32_t *restrict tags) {
    for (int i = 0; i < n; i++) {
        salts[i] = (keys[i] * 0x85ebca6bu) % 1009;
    }
    for (int i = 0; i < n; i++) {
        digests[i] = 0;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            digests[j] += (salts[i] ^ words[i * n + j]) ^ tags[i];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_keys_0510_setup(int n, uint32_t *keys, uint32_t *salts, uint32_t *digests, uint32_t *words,
                             uint32_t *tags) {
    (void)salts, (void)digests;
    for (int i = 0; i < n; i++)
        keys[i] = scramble(i, 1);
    for (int i = 0; i < n * n; i++)
        words[i] = scramble(i, 4);
    for (int i = 0; i < n; i++)
        tags[i] = scramble(i, 5);
}
