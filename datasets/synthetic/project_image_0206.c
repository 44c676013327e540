/* On uint8_t: short inner loop, 4-D fold, grid sum, inner maximum, data branch. */
#include <stdint.h>

uint64_t project_image_0206(int channels, int n, int width, const uint8_t *image, const uint8_t *overlay,
                            const uint8_t *active) {
    uint64_t total = 0;
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                int best = 0;
                for (int l = 0; l < width; l++) {
                    if (active[((i * n + j) * n + k) * width + l]) {
                        const int part = image[((i * n + j) * n + k) * width + l] * overlay[((i * n + j) * n + k) * width + l];
                        if (part > best)
                            best = part;
                    }
                }
                total += best;
            }
        }
    }
    return total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_image_0206_setup(int channels, int n, int width, uint8_t *image, uint8_t *overlay,
                              uint8_t *active) {
    for (int i = 0; i < channels * n * n * width; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < channels * n * n * width; i++)
        overlay[i] = scramble(i, 2) % 256;
    for (int i = 0; i < channels * n * n * width; i++)
        active[i] = scramble(i, 3) % 100 < 50;
}
