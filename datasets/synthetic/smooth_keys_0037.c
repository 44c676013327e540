/* On uint64_t: time steps, swapped buffers, 2-D stencil. */
#include <stdint.h>

void smooth_keys_0037(int n, int steps, uint64_t *keys, uint64_t *next_keys) {
    for (int step = 0; step < steps; step++) {
        for (int i = 2; i < n - 2; i++) {
            for (int j = 2; j < n - 2; j++) {
                const uint64_t part = keys[(i - 2) * n + j] + 2 * keys[(i - 1) * n + j] + keys[i * n + j - 2];
                const uint64_t part2 = part + 2 * keys[i * n + j - 1] + 2 * keys[i * n + j + 1] + keys[i * n + j + 2];
                const uint64_t part3 = part2 + 2 * keys[(i + 1) * n + j] + keys[(i + 2) * n + j];
                next_keys[i * n + j] = (part3 + keys[i * n + j]) / 13;
            }
        }
        uint64_t *spare = keys;
        keys = next_keys;
        next_keys = spare;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_keys_0037_setup(int n, int steps, uint64_t *keys, uint64_t *next_keys) {
    (void)steps, (void)next_keys;
    for (int i = 0; i < n * n; i++)
        keys[i] = scramble(i, 1) * 0x9e3779b97f4a7c15u;
}
