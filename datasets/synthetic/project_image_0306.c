/* On uint8_t: 2-D fold, matrix product, division, index branch. */
#include <stdint.h>

void project_image_0306(int n, int m, const uint8_t *image, const uint8_t *overlay, uint8_t *shade,
                        uint8_t *edges) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            int sum = 0;
            for (int k = 0; k < n; k++) {
                const int t = image[i * n + k];
                sum += (t ^ (t >> 4)) / (1 + overlay[k * m + j]);
            }
            shade[i * m + j] = (uint8_t)(sum / n);
        }
    }
    for (int i = 0; i < n; i++) {
        int sum = 0;
        for (int j = 0; j < m; j++) {
            sum += 5 * shade[i * m + j] + 3;
        }
        int value;
        if (i % 4 != 0) {
            value = 9 * (sum / m) + 5;
        } else {
            value = sum / m;
        }
        edges[i] = (uint8_t)(value & 255);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_image_0306_setup(int n, int m, uint8_t *image, uint8_t *overlay, uint8_t *shade,
                              uint8_t *edges) {
    (void)shade, (void)edges;
    for (int i = 0; i < n * n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n * m; i++)
        overlay[i] = scramble(i, 2) % 256;
}
