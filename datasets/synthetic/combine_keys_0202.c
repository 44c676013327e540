/* On uint32_t: 1-D map, table look-up, histogram. */
#include <stdint.h>

#define KINDS 256
#define BINS 1024

void combine_keys_0202(int n, const uint32_t *keys, const uint8_t *kind, const uint32_t *salts,
                       const uint32_t *digests, const int *where, uint32_t *histogram) {
    for (int i = 0; i < n; i++) {
        const uint32_t t = digests[i];
        const uint32_t t2 = keys[i];
        const uint32_t base = t2 ^ (t2 >> 10);
        const uint32_t part = (((base << 12) | (base >> 20)) ^ salts[kind[i]]) ^ ((t << 2) | (t >> 30));
        histogram[where[i] & (BINS - 1)] += part ^ (base * 0x85ebca6bu);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_keys_0202_setup(int n, uint32_t *keys, uint8_t *kind, uint32_t *salts, uint32_t *digests,
                             int *where, uint32_t *histogram) {
    (void)histogram;
    for (int i = 0; i < n; i++)
        keys[i] = scramble(i, 1);
    for (int i = 0; i < n; i++)
        kind[i] = scramble(i, 2) % 256;
    for (int i = 0; i < KINDS; i++)
        salts[i] = scramble(i, 3);
    for (int i = 0; i < n; i++)
        digests[i] = scramble(i, 4);
    for (int i = 0; i < n; i++)
        where[i] = scramble(i, 5) % BINS;
}
