/* On uint32_t: interleaved data, 1-D gather, table look-up, data branch, nearby indices, scatter. */
#include <stdint.h>

#define KINDS 256

void collect_keys_0226(int n, const uint32_t *restrict keys, const int *restrict where,
                       const uint8_t *restrict kind, const uint32_t *restrict salts,
                       const int *restrict active, const int *restrict where2, uint32_t *restrict sums) {
    for (int i = 0; i < n; i++) {
        const int from = where[i];
        uint32_t value;
        if (active[i]) {
            const uint32_t t = salts[kind[i]];
            value = keys[4 * from] + 3 * (t ^ (t >> 17));
        } else {
            value = keys[4 * from];
        }
        sums[where2[i]] += value;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_keys_0226_setup(int n, uint32_t *keys, int *where, uint8_t *kind, uint32_t *salts, int *active,
                             int *where2, uint32_t *sums) {
    (void)sums;
    for (int i = 0; i < 4 * n; i++)
        keys[i] = scramble(i, 1);
    for (int i = 0; i < n; i++)
        where[i] = scramble(i, 2) % n;
    for (int i = 0; i < n; i++)
        kind[i] = scramble(i, 3) % 256;
    for (int i = 0; i < KINDS; i++)
        salts[i] = scramble(i, 4);
    for (int i = 0; i < n; i++)
        active[i] = scramble(i, 5) % 100 < 50;
    for (int i = 0; i < n; i++)
        where2[i] = (i + scramble(i, 6) % 64) % n;
}
