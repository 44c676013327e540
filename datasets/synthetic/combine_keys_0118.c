/* On uint64_t: interleaved data, 1-D map, grid sum, much arithmetic. */
#include <stdint.h>

static uint64_t shape(uint64_t x, uint64_t y, uint64_t z) {
    const uint64_t t = 121 * y + 61;
    const uint64_t base = x * 0x9e3779b97f4a7c15u;
    const uint64_t t2 = base ^ (base >> 32);
    const uint64_t part = ((((t2 << 2) | (t2 >> 62)) ^ (t ^ (t >> 14))) ^ z) + x + 3 * ((base ^ (base >> 48)) * 0x9e3779b97f4a7c15u);
    return part;
}

void combine_keys_0118(int n, const uint64_t *keys, const uint64_t *salts, const uint64_t *digests,
                       const uint64_t *words, uint64_t *tags, uint64_t *codes, uint64_t *seeds,
                       uint64_t *tokens) {
    for (int i = 0; i < n; i++) {
        const uint64_t this_keys = keys[4 * i];
        const uint64_t this_keys2 = keys[4 * i + 1];
        const uint64_t this_keys3 = keys[4 * i + 2];
        const uint64_t this_keys4 = keys[4 * i + 3];
        const uint64_t this_salts = salts[i];
        const uint64_t this_digests = digests[i];
        const uint64_t this_words = words[i];
        const uint64_t part = ((this_keys ^ this_keys2) ^ this_keys3) + this_keys4 + 3 * this_salts;
        tags[i] = (part ^ this_digests) * this_words;
        codes[i] = this_keys2 ^ this_keys3;
        seeds[i] = this_keys3 * this_keys4;
    }
    uint64_t total = 0;
    for (int i = 0; i < n; i++) {
        total += tags[i] ^ (salts[i] * 0x9e3779b97f4a7c15u);
    }
    const uint64_t overall = total / n;
    for (int i = 0; i < n; i++) {
        tokens[i] = shape(tags[i], keys[4 * i], overall);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_keys_0118_setup(int n, uint64_t *keys, uint64_t *salts, uint64_t *digests, uint64_t *words,
                             uint64_t *tags, uint64_t *codes, uint64_t *seeds, uint64_t *tokens) {
    (void)tags, (void)codes, (void)seeds, (void)tokens;
    for (int i = 0; i < 4 * n; i++)
        keys[i] = scramble(i, 1) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < n; i++)
        salts[i] = scramble(i, 2) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < n; i++)
        digests[i] = scramble(i, 3) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < n; i++)
        words[i] = scramble(i, 4) * 0x9e3779b97f4a7c15u;
}
