/* On uint8_t: time steps, 2-D stencil, upsampling, 2-D map, triangular loop. */
#include <stdint.h>

void smooth_image_0490(int n, int steps, uint8_t *image, const uint8_t *overlay, const uint8_t *shade,
                       uint8_t *edges, const uint8_t *frame) {
    for (int step = 0; step < steps; step++) {
        for (int i = 3; i < n - 3; i++) {
            for (int j = 3; j < n - 3; j++) {
                const int part = image[(i - 3) * n + j] + 2 * image[(i - 2) * n + j] + 3 * image[(i - 1) * n + j];
                const int part2 = part + image[i * n + j - 3] + 2 * image[i * n + j - 2] + 3 * image[i * n + j - 1];
                const int part3 = part2 + 3 * image[i * n + j + 1] + 2 * image[i * n + j + 2];
                const int part4 = part3 + image[i * n + j + 3] + 3 * image[(i + 1) * n + j];
                const int part5 = part4 + 2 * image[(i + 2) * n + j] + image[(i + 3) * n + j];
                const int left = (part5 + image[i * n + j]) / 25;
                const int right = overlay[(i / 2) * n + j / 2];
                edges[i * n + j] = (uint8_t)(((left > right ? left - right : right - left) + shade[i]) >> 1);
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = i; j < n; j++) {
                image[i * n + j] = (uint8_t)((3 * image[i * n + j] + ((edges[i * n + j] * frame[i * n + j]) & 255)) / 4);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_image_0490_setup(int n, int steps, uint8_t *image, uint8_t *overlay, uint8_t *shade,
                             uint8_t *edges, uint8_t *frame) {
    (void)steps, (void)edges;
    for (int i = 0; i < n * n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n * n; i++)
        overlay[i] = scramble(i, 2) % 256;
    for (int i = 0; i < n; i++)
        shade[i] = scramble(i, 3) % 256;
    for (int i = 0; i < n * n; i++)
        frame[i] = scramble(i, 5) % 256;
}
