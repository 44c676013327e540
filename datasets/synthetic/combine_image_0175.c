/* On uint8_t: short inner loop, time steps, 2-D map, transposed access, data branch, much arithmetic. */
#include <stdint.h>

void combine_image_0175(int n, int width, int steps, uint8_t *image, const uint8_t *overlay,
                        const uint8_t *shade, const uint8_t *edges, const uint8_t *frame, uint8_t *texture,
                        uint8_t *glow) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < width; i++) {
            for (int j = 0; j < n; j++) {
                int value;
                if (frame[j * width + i] > 127) {
                    const int base = image[j * width + i];
                    const int t = edges[j * width + i];
                    const int t2 = 3 * base + 2;
                    const int left = t2 > 576 ? 576 : t2;
                    const int right = 5 * (7 * overlay[i] + 4) + 3;
                    const int part = (left < right ? left : right) + 3 * (7 * (5 * shade[j * width + i] + 3) + 4);
                    value = ((part ^ (t ^ (t >> 4))) >> 1) + base;
                } else {
                    value = image[j * width + i];
                }
                texture[j * width + i] = (uint8_t)(value & 255);
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < width; j++) {
                const int part = (texture[i * width + j] ^ shade[i * width + j]) ^ image[i * width + j];
                glow[i * width + j] = (uint8_t)((part * image[i * width + j]) & 255);
            }
        }
        for (int i = 0; i < width; i++) {
            for (int j = 0; j < n; j++) {
                const int left = glow[j * width + i];
                const int right = edges[j * width + i];
                image[j * width + i] = (uint8_t)(left > right ? left : right);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_image_0175_setup(int n, int width, int steps, uint8_t *image, uint8_t *overlay, uint8_t *shade,
                              uint8_t *edges, uint8_t *frame, uint8_t *texture, uint8_t *glow) {
    (void)steps, (void)texture, (void)glow;
    for (int i = 0; i < n * width; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < width; i++)
        overlay[i] = scramble(i, 2) % 256;
    for (int i = 0; i < n * width; i++)
        shade[i] = scramble(i, 3) % 256;
    for (int i = 0; i < n * width; i++)
        edges[i] = scramble(i, 4) % 256;
    for (int i = 0; i < n * width; i++)
        frame[i] = scramble(i, 5) % 256;
}
