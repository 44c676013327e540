/* On uint8_t: short inner loop, 3-D fold, much arithmetic, table look-up. */
#include <stdint.h>

#define KINDS 256

void project_image_0076(int channels, int n, int width, const uint8_t *image, uint8_t *overlay,
                        const uint8_t *shade, const uint8_t *kind, const uint8_t *edges, uint8_t *frame) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            int sum = 0;
            for (int k = 0; k < width; k++) {
                const int base = image[(i * n + j) * width + k];
                const int t = base ^ (base >> 3);
                const int t2 = 5 * (base ^ (base >> 5)) + 3;
                sum += (t > 192 ? 192 : t) ^ (9 * (t2 > 959 ? 959 : t2) + 5);
            }
            overlay[i * n + j] = (uint8_t)((sum / width) & 255);
        }
    }
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            int sum = 0;
            for (int k = 0; k < width; k++) {
                sum += image[(i * n + j) * width + k] * shade[k];
            }
            frame[i * n + j] = (uint8_t)((((sum / width) >> 1) + edges[kind[i * n + j]]) & 255);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_image_0076_setup(int channels, int n, int width, uint8_t *image, uint8_t *overlay,
                              uint8_t *shade, uint8_t *kind, uint8_t *edges, uint8_t *frame) {
    (void)overlay, (void)frame;
    for (int i = 0; i < channels * n * width; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < width; i++)
        shade[i] = scramble(i, 3) % 256;
    for (int i = 0; i < channels * n; i++)
        kind[i] = scramble(i, 4) % 256;
    for (int i = 0; i < KINDS; i++)
        edges[i] = scramble(i, 5) % 256;
}
