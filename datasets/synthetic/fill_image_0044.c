/* On uint8_t: 1-D fill. */
#include <stdint.h>

void fill_image_0044(int n, uint8_t *image) {
    for (int i = 0; i < n; i++) {
        image[i] = (int)((i + 1) % 100);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void fill_image_0044_setup(int n, uint8_t *image) {
    for (int i = 0; i < n; i++)
        image[i] = scramble(i, 1) % 256;
}
