/* On uint8_t: 1-D map, index branch. */
#include <stdint.h>

void combine_image_0512(int n, const uint8_t *image, uint8_t *overlay) {
    for (int i = 0; i < n; i++) {
        int value;
        if (i % 4 != 0) {
            value = 9 * image[i] + 5;
        } else {
            value = 3 * image[i] + 2;
        }
        overlay[i] = (uint8_t)(value >> 4);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_image_0512_setup(int n, uint8_t *image, uint8_t *overlay) {
    (void)overlay;
    for (int i = 0; i < n; i++)
        image[i] = scramble(i, 1) % 256;
}
