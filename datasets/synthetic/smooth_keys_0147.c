/* On uint32_t: time steps, 3-D stencil, grid sum, division, 3-D row normalisation. */
#include <stdint.h>

void smooth_keys_0147(int rows, int cols, int depth, int steps, uint32_t *keys, uint32_t *salts) {
    for (int step = 0; step < steps; step++) {
        uint64_t total = 0;
        for (int i = 1; i < rows - 1; i++) {
            for (int j = 1; j < cols - 1; j++) {
                for (int k = 1; k < depth - 1; k++) {
                    const int at = (i * cols + j) * depth + k;
                    const uint32_t part = keys[((i - 1) * cols + j) * depth + k] + keys[(i * cols + j - 1) * depth + k];
                    const uint32_t part2 = part + keys[(i * cols + j) * depth + k - 1] + keys[(i * cols + j) * depth + k + 1];
                    const uint32_t part3 = part2 + keys[(i * cols + j + 1) * depth + k] + keys[((i + 1) * cols + j) * depth + k];
                    const uint32_t t = (part3 + keys[at]) / 7;
                    const uint32_t t2 = t ^ (t >> 12);
                    const uint32_t t3 = t2 ^ (t2 >> 9);
                    total += ((t3 << 17) | (t3 >> 15)) % 1009;
                }
            }
        }
        const uint32_t overall = total / ((uint64_t)rows * cols * depth);
        for (int i = 1; i < rows - 1; i++) {
            for (int j = 1; j < cols - 1; j++) {
                for (int k = 1; k < depth - 1; k++) {
                    const int at = (i * cols + j) * depth + k;
                    const uint32_t part = keys[((i - 1) * cols + j - 1) * depth + k - 1] + keys[((i - 1) * cols + j - 1) * depth + k];
                    const uint32_t part2 = part + keys[((i - 1) * cols + j - 1) * depth + k + 1] + keys[((i - 1) * cols + j) * depth + k - 1];
                    const uint32_t part3 = part2 + keys[((i - 1) * cols + j) * depth + k] + keys[((i - 1) * cols + j) * depth + k + 1];
                    const uint32_t part4 = part3 + keys[((i - 1) * cols + j + 1) * depth + k - 1] + keys[((i - 1) * cols + j + 1) * depth + k];
                    const uint32_t part5 = part4 + keys[((i - 1) * cols + j + 1) * depth + k + 1] + keys[(i * cols + j - 1) * depth + k - 1];
                    const uint32_t part6 = part5 + keys[(i * cols + j - 1) * depth + k] + keys[(i * cols + j - 1) * depth + k + 1];
                    const uint32_t part7 = part6 + keys[(i * cols + j) * depth + k - 1] + keys[(i * cols + j) * depth + k + 1];
                    const uint32_t part8 = part7 + keys[(i * cols + j + 1) * depth + k - 1] + keys[(i * cols + j + 1) * depth + k];
                    const uint32_t part9 = part8 + keys[(i * cols + j + 1) * depth + k + 1] + keys[((i + 1) * cols + j - 1) * depth + k - 1];
                    const uint32_t part10 = part9 + keys[((i + 1) * cols + j - 1) * depth + k] + keys[((i + 1) * cols + j - 1) * depth + k + 1];
                    const uint32_t part11 = part10 + keys[((i + 1) * cols + j) * depth + k - 1] + keys[((i + 1) * cols + j) * depth + k];
                    const uint32_t part12 = part11 + keys[((i + 1) * cols + j) * depth + k + 1] + keys[((i + 1) * cols + j + 1) * depth + k - 1];
                    const uint32_t part13 = part12 + keys[((i + 1) * cols + j + 1) * depth + k] + keys[((i + 1) * cols + j + 1) * depth + k + 1];
                    salts[at] = ((part13 + keys[at]) / 27) ^ overall;
                }
            }
        }
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                uint32_t sum = 0;
                for (int k = 0; k < depth; k++) {
                    sum += salts[(i * cols + j) * depth + k] % 251;
                }
                const uint32_t mean = sum / depth;
                for (int k = 0; k < depth; k++) {
                    keys[(i * cols + j) * depth + k] = salts[(i * cols + j) * depth + k] / (mean | 1);
                }
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_keys_0147_setup(int rows, int cols, int depth, int steps, uint32_t *keys, uint32_t *salts) {
    (void)steps, (void)salts;
    for (int i = 0; i < rows * cols * depth; i++)
        keys[i] = scramble(i, 1);
}
