/* On uint32_t: time steps, swapped buffers, 3-D stencil. */
#include <stdint.h>

void smooth_keys_0476(int rows, int cols, int depth, int steps, uint32_t *keys, uint32_t *next_keys) {
    for (int step = 0; step < steps; step++) {
        for (int i = 2; i < rows; i++) {
            for (int j = 2; j < cols; j++) {
                for (int k = 2; k < depth; k++) {
                    const int at = (i * cols + j) * depth + k;
                    const uint32_t part = keys[((i - 2) * cols + j) * depth + k] + keys[((i - 1) * cols + j) * depth + k];
                    const uint32_t part2 = part + keys[(i * cols + j - 2) * depth + k] + keys[(i * cols + j - 1) * depth + k];
                    const uint32_t part3 = part2 + keys[(i * cols + j) * depth + k - 2] + keys[(i * cols + j) * depth + k - 1];
                    next_keys[at] = (part3 + keys[at]) / 7;
                }
            }
        }
        uint32_t *spare = keys;
        keys = next_keys;
        next_keys = spare;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_keys_0476_setup(int rows, int cols, int depth, int steps, uint32_t *keys, uint32_t *next_keys) {
    (void)steps, (void)next_keys;
    for (int i = 0; i < rows * cols * depth; i++)
        keys[i] = scramble(i, 1);
}
