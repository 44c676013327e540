/* On uint64_t: 3-D fold, 2-D fold. */
#include <stdint.h>

static uint64_t shape(uint64_t x, uint64_t y) {
    return (51 * ((x << 13) | (x >> 51)) + 26) * (107 * (57 * y + 29) + 54);
}

void project_keys_0016(int n, const uint64_t *keys, uint64_t *salts, const uint64_t *digests,
                       uint64_t *words, const uint64_t *tags) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            salts[i * n + j] = 0;
        }
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                const uint64_t part = shape(keys[(i * n + k) * n + j], digests[(i * n + k) * n + j]);
                salts[i * n + k] += part;
            }
        }
    }
    for (int i = 0; i < n; i++) {
        words[i] = 0;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            words[j] += salts[j * n + i] * tags[j * n + i];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_keys_0016_setup(int n, uint64_t *keys, uint64_t *salts, uint64_t *digests, uint64_t *words,
                             uint64_t *tags) {
    (void)salts, (void)words;
    for (int i = 0; i < n * n * n; i++)
        keys[i] = scramble(i, 1) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < n * n * n; i++)
        digests[i] = scramble(i, 3) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < n * n; i++)
        tags[i] = scramble(i, 5) * 0x9e3779b97f4a7c15u;
}
