/* On uint8_t: short outer loop, 2-D map. */
#include <stdint.h>

#define CHANNELS 8

void combine_image_0112(int n, const uint8_t *restrict image, const uint8_t *restrict overlay,
                        uint8_t *restrict shade) {
    for (int i = 0; i < CHANNELS; i++) {
        for (int j = 0; j < n; j++) {
            const int left = image[i * n + j];
            const int right = overlay[j];
            shade[i * n + j] = (uint8_t)((3 * shade[i * n + j] + (left < right ? left : right)) / 4);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_image_0112_setup(int n, uint8_t *image, uint8_t *overlay, uint8_t *shade) {
    for (int i = 0; i < CHANNELS * n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n; i++)
        overlay[i] = scramble(i, 2) % 256;
    for (int i = 0; i < CHANNELS * n; i++)
        shade[i] = scramble(i, 3) % 256;
}
