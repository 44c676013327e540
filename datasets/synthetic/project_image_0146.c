/* On uint8_t: short inner loop, 2-D fold, matrix product, data branch. */
#include <stdint.h>

void project_image_0146(int n, int width, const uint8_t *restrict image, const uint8_t *restrict overlay,
                        uint8_t *restrict shade) {
    for (int i = 0; i < width; i++) {
        for (int j = 0; j < n; j++) {
            int sum = 0;
            for (int k = 0; k < n; k++) {
                if (image[k * width + i] > 153) {
                    sum += image[k * width + i] * overlay[j * n + k];
                }
            }
            shade[i * n + j] = (uint8_t)((sum / n) & 255);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_image_0146_setup(int n, int width, uint8_t *image, uint8_t *overlay, uint8_t *shade) {
    (void)shade;
    for (int i = 0; i < n * width; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n * n; i++)
        overlay[i] = scramble(i, 2) % 256;
}
