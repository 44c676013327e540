/* On uint8_t: short outer loop, 2-D recurrence. */
#include <stdint.h>

#define CHANNELS 6

void sweep_image_0364(int n, const uint8_t *image, uint8_t *overlay) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 1; j < n; j++) {
            overlay[i * n + j] = (uint8_t)((overlay[i * n + j - 1] + image[i * n + j]) >> 1);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_image_0364_setup(int n, uint8_t *image, uint8_t *overlay) {
    for (int i = 0; i < CHANNELS * n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < CHANNELS * n; i++)
        overlay[i] = scramble(i, 2) % 256;
}
