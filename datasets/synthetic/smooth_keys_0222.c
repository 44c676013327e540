/* On uint32_t: 2-D stencil. */
#include <stdint.h>

void smooth_keys_0222(int n, const uint32_t *keys, const uint32_t *salts, const uint32_t *digests,
                      uint32_t *words) {
    for (int i = 3; i < n - 3; i++) {
        for (int j = 3; j < n - 3; j++) {
            const int at = i * n + j;
            const uint32_t part = keys[(i - 3) * n + j] + keys[(i - 2) * n + j] + keys[(i - 1) * n + j];
            const uint32_t part2 = part + keys[i * n + j - 3] + keys[i * n + j - 2] + keys[i * n + j - 1];
            const uint32_t part3 = part2 + keys[i * n + j + 1] + keys[i * n + j + 2] + keys[i * n + j + 3];
            const uint32_t part4 = part3 + keys[(i + 1) * n + j] + keys[(i + 2) * n + j] + keys[(i + 3) * n + j];
            words[at] = (part4 + keys[at]) / 13 * salts[at] + 3 * digests[i];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_keys_0222_setup(int n, uint32_t *keys, uint32_t *salts, uint32_t *digests, uint32_t *words) {
    (void)words;
    for (int i = 0; i < n * n; i++)
        keys[i] = scramble(i, 1);
    for (int i = 0; i < n * n; i++)
        salts[i] = scramble(i, 2);
    for (int i = 0; i < n; i++)
        digests[i] = scramble(i, 3);
}
