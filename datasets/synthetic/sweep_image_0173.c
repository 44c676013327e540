/* On uint8_t: short outer loop, 3-D recurrence, data branch. */
#include <stdint.h>

#define CHANNELS 256

void sweep_image_0173(int n, int m, const uint8_t *restrict image, uint8_t *restrict overlay) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 1; k < m; k++) {
                int value;
                if (image[(i * n + j) * m + k] > 127) {
                    const int t = image[(i * n + j) * m + k];
                    value = t ^ (t >> 5);
                } else {
                    value = image[(i * n + j) * m + k];
                }
                overlay[(i * n + j) * m + k] = (uint8_t)((3 * overlay[(i * n + j) * m + k - 1] + value) / 4);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_image_0173_setup(int n, int m, uint8_t *image, uint8_t *overlay) {
    for (int i = 0; i < CHANNELS * n * m; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < CHANNELS * n * m; i++)
        overlay[i] = scramble(i, 2) % 256;
}
