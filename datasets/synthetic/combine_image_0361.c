/* On uint8_t: short inner loop, 2-D map. */
#include <stdint.h>

#define WIDTH 2

void combine_image_0361(int n, const uint8_t *restrict image, uint8_t *restrict overlay) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < WIDTH; j++) {
            overlay[i * WIDTH + j] = image[i * WIDTH + j];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_image_0361_setup(int n, uint8_t *image, uint8_t *overlay) {
    (void)overlay;
    for (int i = 0; i < n * WIDTH; i++)
        image[i] = scramble(i, 1) % 256;
}
