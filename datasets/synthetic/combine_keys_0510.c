/* On uint32_t: interleaved data, 1-D map, table look-up, division. */
#include <stdint.h>

#define KINDS 256

void combine_keys_0510(int n, const uint32_t *restrict keys, const uint8_t *restrict kind,
                       const uint32_t *restrict salts, const uint32_t *restrict digests,
                       uint32_t *restrict words, uint32_t *restrict tags) {
    for (int i = 0; i < n; i++) {
        const uint32_t t = digests[i];
        const uint32_t part = ((keys[4 * i] + 3 * keys[4 * i + 1]) ^ keys[4 * i + 2]) + keys[4 * i + 3];
        words[i] = (part + salts[kind[i]]) / ((t ^ (t >> 26)) | 1);
    }
    for (int i = 0; i < n; i++) {
        tags[i] = words[i] ^ digests[i];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_keys_0510_setup(int n, uint32_t *keys, uint8_t *kind, uint32_t *salts, uint32_t *digests,
                             uint32_t *words, uint32_t *tags) {
    (void)words, (void)tags;
    for (int i = 0; i < 4 * n; i++)
        keys[i] = scramble(i, 1);
    for (int i = 0; i < n; i++)
        kind[i] = scramble(i, 2) % 256;
    for (int i = 0; i < KINDS; i++)
        salts[i] = scramble(i, 3);
    for (int i = 0; i < n; i++)
        digests[i] = scramble(i, 4);
}
