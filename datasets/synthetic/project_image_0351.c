/* On uint8_t: short inner loop, 3-D fold, matrix product, 3-D map. */
#include <stdint.h>

void project_image_0351(int n, int m, int width, int p, const uint8_t *image, const uint8_t *overlay,
                        uint8_t *shade, uint8_t *edges) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < p; k++) {
                int sum = 0;
                for (int l = 0; l < width; l++) {
                    sum += image[(i * m + j) * width + l] * overlay[k * width + l];
                }
                shade[(i * m + j) * p + k] = (uint8_t)((sum / width) & 255);
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < p; k++) {
                const int at = (i * m + j) * p + k;
                edges[at] = shade[at];
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_image_0351_setup(int n, int m, int width, int p, uint8_t *image, uint8_t *overlay,
                              uint8_t *shade, uint8_t *edges) {
    (void)shade, (void)edges;
    for (int i = 0; i < n * m * width; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < p * width; i++)
        overlay[i] = scramble(i, 2) % 256;
}
