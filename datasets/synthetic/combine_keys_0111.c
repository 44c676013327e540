/* On uint32_t: 1-D map, grid maximum, index remainder, table look-up, in place. */
#include <stdint.h>

#define KINDS 256

void combine_keys_0111(int n, int period, const uint32_t *keys, const uint32_t *salts, const uint8_t *kind,
                       const uint32_t *digests, uint32_t *words, uint32_t *tags, uint32_t *codes) {
    uint32_t peak = 0;
    for (int i = 0; i < n; i++) {
        const uint32_t candidate = keys[i] * 0x85ebca6bu;
        if (candidate > peak)
            peak = candidate;
    }
    for (int i = 0; i < n; i++) {
        const uint32_t this_keys = keys[i];
        const uint32_t this_salts = salts[i % period];
        const uint32_t this_digests = digests[kind[i]];
        words[i] = (this_keys ^ this_salts) + this_digests + peak;
        tags[i] = this_salts + this_digests;
    }
    for (int i = 0; i < n; i++) {
        words[i] = words[i] ^ keys[i];
    }
    for (int i = 0; i < n; i++) {
        codes[i] = words[i];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_keys_0111_setup(int n, int period, uint32_t *keys, uint32_t *salts, uint8_t *kind,
                             uint32_t *digests, uint32_t *words, uint32_t *tags, uint32_t *codes) {
    (void)words, (void)tags, (void)codes;
    for (int i = 0; i < n; i++)
        keys[i] = scramble(i, 1);
    for (int i = 0; i < period; i++)
        salts[i] = scramble(i, 2);
    for (int i = 0; i < n; i++)
        kind[i] = scramble(i, 3) % 256;
    for (int i = 0; i < KINDS; i++)
        digests[i] = scramble(i, 4);
}
