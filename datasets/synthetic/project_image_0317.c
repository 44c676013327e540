/* On uint8_t: 2-D fold, triangular loop, matrix product. */
#include <stdint.h>

void project_image_0317(int n, int m, const uint8_t *image, const uint8_t *overlay, uint8_t *shade) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            int sum = 0;
            for (int k = i; k < n; k++) {
                sum += image[i * n + k] * overlay[k * m + j];
            }
            shade[i * m + j] = (uint8_t)((sum / n) & 255);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_image_0317_setup(int n, int m, uint8_t *image, uint8_t *overlay, uint8_t *shade) {
    (void)shade;
    for (int i = 0; i < n * n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n * m; i++)
        overlay[i] = scramble(i, 2) % 256;
}
