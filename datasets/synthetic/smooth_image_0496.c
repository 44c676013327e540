/* On uint8_t: time steps, 1-D stencil, 1-D map, index remainder. */
#include <stdint.h>

void smooth_image_0496(int n, int steps, int period, uint8_t *image, const uint8_t *overlay, uint8_t *shade,
                       const uint8_t *edges, const uint8_t *frame) {
    for (int step = 0; step < steps; step++) {
        for (int i = 2; i < n - 2; i++) {
            const int part = image[i - 2] + image[i - 1] + image[i + 1] + image[i + 2];
            shade[i] = (uint8_t)(((part + image[i]) / 5 + overlay[i]) >> 1);
        }
        for (int i = 0; i < n; i++) {
            const int left = shade[i];
            const int right = edges[i % period];
            image[i] = (uint8_t)((3 * image[i] + (((left > right ? left : right) * frame[i]) & 255)) / 4);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_image_0496_setup(int n, int steps, int period, uint8_t *image, uint8_t *overlay, uint8_t *shade,
                             uint8_t *edges, uint8_t *frame) {
    (void)steps, (void)shade;
    for (int i = 0; i < n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n; i++)
        overlay[i] = scramble(i, 2) % 256;
    for (int i = 0; i < period; i++)
        edges[i] = scramble(i, 4) % 256;
    for (int i = 0; i < n; i++)
        frame[i] = scramble(i, 5) % 256;
}
