/* On uint8_t: short inner loop, time steps, 2-D recurrence, index remainder, 2-D stencil, 2-D map. */
#include <stdint.h>

#define PERIOD 20

static int mix(int x, int y, int z) {
    const int part = ((x > 192 ? 192 : x) ^ (y % 251)) + 3 * (9 * (7 * z + 4) + 5);
    return (part >> 1) * x / (1 + z);
}

void sweep_image_0474(int n, int width, int steps, uint8_t *image, uint8_t *overlay, const uint8_t *shade,
                      uint8_t *edges, uint8_t *frame) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            for (int j = 1; j < width; j++) {
                overlay[i * width + j] = (uint8_t)((3 * overlay[i * width + j - 1] + ((image[i * width + j] + shade[j % PERIOD]) >> 1)) / 4);
            }
        }
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < width - 1; j++) {
                const int part = overlay[(i - 1) * width + j] + overlay[i * width + j - 1];
                const int part2 = part + overlay[i * width + j + 1] + overlay[(i + 1) * width + j];
                edges[i * width + j] = (uint8_t)((part2 + overlay[i * width + j]) / 5);
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < width; j++) {
                frame[i * width + j] = (uint8_t)(edges[i * width + j] % 251);
            }
        }
        for (int i = 0; i < width; i++) {
            int state = 1;
            for (int j = 0; j < n; j++) {
                state = mix(state, frame[j * width + i], overlay[j * width + i]) & 255;
                image[j * width + i] = (uint8_t)state;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_image_0474_setup(int n, int width, int steps, uint8_t *image, uint8_t *overlay, uint8_t *shade,
                            uint8_t *edges, uint8_t *frame) {
    (void)steps, (void)edges, (void)frame;
    for (int i = 0; i < n * width; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n * width; i++)
        overlay[i] = scramble(i, 2) % 256;
    for (int i = 0; i < PERIOD; i++)
        shade[i] = scramble(i, 3) % 256;
}
