/* On uint8_t: 1-D map, outer product. */
#include <stdint.h>

void combine_image_0023(int n, const uint8_t *restrict image, const uint8_t *restrict overlay,
                        uint8_t *restrict shade) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            shade[i * n + j] = (uint8_t)((image[i] + overlay[j]) >> 1);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_image_0023_setup(int n, uint8_t *image, uint8_t *overlay, uint8_t *shade) {
    (void)shade;
    for (int i = 0; i < n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n; i++)
        overlay[i] = scramble(i, 2) % 256;
}
