/* On uint64_t: time steps, 3-D stencil, grid sum, index remainder. */
#include <stdint.h>

void smooth_keys_0147(int rows, int cols, int depth, int steps, int period, uint64_t *keys,
                      const uint64_t *salts, uint64_t *digests, const uint64_t *words, const uint64_t *tags) {
    for (int step = 0; step < steps; step++) {
        uint64_t total = 0;
        for (int i = 1; i < rows - 1; i++) {
            for (int j = 1; j < cols - 1; j++) {
                for (int k = 1; k < depth - 1; k++) {
                    const int at = (i * cols + j) * depth + k;
                    const uint64_t part = keys[((i - 1) * cols + j) * depth + k] + keys[(i * cols + j - 1) * depth + k];
                    const uint64_t part2 = part + keys[(i * cols + j) * depth + k - 1] + keys[(i * cols + j) * depth + k + 1];
                    const uint64_t part3 = part2 + keys[(i * cols + j + 1) * depth + k] + keys[((i + 1) * cols + j) * depth + k];
                    total += (part3 + keys[at]) / 7;
                }
            }
        }
        const uint64_t overall = total / ((uint64_t)rows * cols * depth);
        for (int i = 1; i < rows - 1; i++) {
            for (int j = 1; j < cols - 1; j++) {
                for (int k = 1; k < depth - 1; k++) {
                    const int at = (i * cols + j) * depth + k;
                    const uint64_t part = keys[((i - 1) * cols + j) * depth + k] + keys[(i * cols + j - 1) * depth + k];
                    const uint64_t part2 = part + keys[(i * cols + j) * depth + k - 1] + keys[(i * cols + j) * depth + k + 1];
                    const uint64_t part3 = part2 + keys[(i * cols + j + 1) * depth + k] + keys[((i + 1) * cols + j) * depth + k];
                    digests[at] = (((part3 + keys[at]) / 7) ^ salts[k]) + 3 * overall;
                }
            }
        }
        for (int i = 1; i < rows - 1; i++) {
            for (int j = 1; j < cols - 1; j++) {
                for (int k = 1; k < depth - 1; k++) {
                    const int at = (i * cols + j) * depth + k;
                    const uint64_t part = digests[((i - 1) * cols + j) * depth + k] + digests[(i * cols + j - 1) * depth + k];
                    const uint64_t part2 = part + digests[(i * cols + j) * depth + k - 1] + digests[(i * cols + j) * depth + k + 1];
                    const uint64_t part3 = part2 + digests[(i * cols + j + 1) * depth + k] + digests[((i + 1) * cols + j) * depth + k];
                    const uint64_t part4 = (((part3 + digests[at]) / 7) ^ words[k % period]) * tags[i];
                    keys[at] = 31 * keys[at] + part4;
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

void smooth_keys_0147_setup(int rows, int cols, int depth, int steps, int period, uint64_t *keys,
                            uint64_t *salts, uint64_t *digests, uint64_t *words, uint64_t *tags) {
    (void)steps, (void)digests;
    for (int i = 0; i < rows * cols * depth; i++)
        keys[i] = scramble(i, 1) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < depth; i++)
        salts[i] = scramble(i, 2) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < period; i++)
        words[i] = scramble(i, 4) * 0x9e3779b97f4a7c15u;
    for (int i = 0; i < rows; i++)
        tags[i] = scramble(i, 5) * 0x9e3779b97f4a7c15u;
}
