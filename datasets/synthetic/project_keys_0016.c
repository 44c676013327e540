/* On uint64_t: short inner loop, 3-D fold, 3-D map. */
#include <stdint.h>

static uint64_t response_of(uint64_t x, uint64_t y) {
    const uint64_t base = 101 * y + 51;
    const uint64_t part = ((x ^ (x >> 14)) ^ (base ^ (base >> 22))) ^ ((base << 35) | (base >> 29));
    return part * base;
}

void project_keys_0016(int n, int width, const uint64_t *restrict keys, uint64_t *restrict salts,
                       const uint64_t *restrict digests, uint64_t *restrict words) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            salts[i * n + j] = 0;
        }
        for (int j = 0; j < width; j++) {
            for (int k = 0; k < n; k++) {
                salts[i * n + k] += response_of(keys[(i * n + k) * width + j], digests[j]);
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < width; k++) {
                const int at = (i * n + j) * width + k;
                words[at] = keys[at];
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_keys_0016_setup(int n, int width, uint64_t *keys, uint64_t *salts, uint64_t *digests,
                             uint64_t *words) {
    (void)salts, (void)words;
    for (int i = 0; i < n * n * width; i++)
        keys[i] = scramble(i, 1) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < width; i++)
        digests[i] = scramble(i, 3) * 0x9e3779b97f4a7c15u;
}
