/* On uint8_t: interleaved data, 1-D map, data branch. */
#include <stdint.h>

void combine_image_0379(int n, const uint8_t *image, const uint8_t *overlay, uint8_t *shade, uint8_t *edges) {
    for (int i = 0; i < n; i++) {
        if (image[8 * i] > 63) {
            shade[i] = (uint8_t)((image[8 * i] * overlay[i]) & 255);
        }
    }
    for (int i = 0; i < n; i++) {
        edges[i] = shade[i];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_image_0379_setup(int n, uint8_t *image, uint8_t *overlay, uint8_t *shade, uint8_t *edges) {
    (void)shade, (void)edges;
    for (int i = 0; i < 8 * n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n; i++)
        overlay[i] = scramble(i, 2) % 256;
}
