/* On uint8_t: 2-D map, transposed access. */
#include <stdint.h>

void combine_image_0112(int ni, int nj, const uint8_t *restrict image, uint8_t *restrict overlay) {
    for (int i = 0; i < nj; i++) {
        for (int j = 0; j < ni; j++) {
            overlay[j * nj + i] = image[j * nj + i];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_image_0112_setup(int ni, int nj, uint8_t *image, uint8_t *overlay) {
    (void)overlay;
    for (int i = 0; i < ni * nj; i++)
        image[i] = scramble(i, 1) % 256;
}
