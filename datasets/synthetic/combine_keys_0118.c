/* On uint64_t: 1-D map, 1-D fold, all pairs, division. */
#include <stdint.h>

void combine_keys_0118(int n, const uint64_t *keys, uint64_t *salts, uint64_t *digests, uint64_t *words) {
    for (int i = 0; i < n; i++) {
        salts[i] = keys[i];
    }
    for (int i = 0; i < n; i++) {
        digests[i] = 0;
        for (int j = 0; j < n; j++) {
            const uint64_t t = salts[j];
            digests[i] += (t ^ (t >> 34)) / (salts[i] | 1);
        }
    }
    for (int i = 0; i < n; i++) {
        words[i] = ((digests[i] ^ keys[i]) ^ keys[i]) + 3 * keys[i];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_keys_0118_setup(int n, uint64_t *keys, uint64_t *salts, uint64_t *digests, uint64_t *words) {
    (void)salts, (void)digests, (void)words;
    for (int i = 0; i < n; i++)
        keys[i] = scramble(i, 1) * 0x9e3779b97f4a7c15u;
}
