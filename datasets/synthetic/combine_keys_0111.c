/* On uint32_t: 1-D map, 1-D fold, inner maximum, all pairs, division, matrix times vector. */
#include <stdint.h>

void combine_keys_0111(int n, int m, int p, const uint32_t *keys, const uint32_t *salts, uint32_t *digests,
                       uint32_t *words, uint32_t *tags, const uint32_t *codes, const uint32_t *seeds,
                       uint32_t *tokens) {
    for (int i = 0; i < n; i++) {
        digests[i] = keys[i] * 0x85ebca6bu + salts[i];
    }
    for (int i = 0; i < n; i++) {
        uint32_t best = 0;
        for (int j = 0; j < n; j++) {
            const uint32_t candidate = digests[j] / (digests[i] | 1);
            if (candidate > best)
                best = candidate;
        }
        words[i] = best;
    }
    for (int i = 0; i < m; i++) {
        tags[i] = 0;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            tags[j] += words[i] * codes[j * n + i] * keys[i];
        }
    }
    for (int i = 0; i < p; i++) {
        uint32_t best = 0;
        for (int j = 0; j < m; j++) {
            const uint32_t candidate = (19 * (tags[j] % 1009) + 10) / (seeds[j * p + i] | 1);
            if (candidate > best)
                best = candidate;
        }
        tokens[i] = best;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_keys_0111_setup(int n, int m, int p, uint32_t *keys, uint32_t *salts, uint32_t *digests,
                             uint32_t *words, uint32_t *tags, uint32_t *codes, uint32_t *seeds,
                             uint32_t *tokens) {
    (void)digests, (void)words, (void)tags, (void)tokens;
    for (int i = 0; i < n; i++)
        keys[i] = scramble(i, 1);
    for (int i = 0; i < n; i++)
        salts[i] = scramble(i, 2);
    for (int i = 0; i < m * n; i++)
        codes[i] = scramble(i, 6);
    for (int i = 0; i < m * p; i++)
        seeds[i] = scramble(i, 7);
}
