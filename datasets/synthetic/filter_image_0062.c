/* On uint8_t: 2-D sliding window, stride 2, division. */
#include <stdint.h>

#define WINDOW 5
#define WINDOW2 5

void filter_image_0062(int n, int m, const uint8_t *restrict image, const uint8_t *restrict overlay,
                       uint8_t *restrict shade, uint8_t *restrict edges) {
    for (int i = 0; i < (n - WINDOW) / 2; i++) {
        for (int j = 0; j < (m - WINDOW) / 2; j++) {
            int sum = 0;
            for (int di = 0; di < WINDOW; di++) {
                for (int dj = 0; dj < WINDOW; dj++) {
                    sum += image[(2 * i + di) * m + 2 * j + dj] * overlay[di * WINDOW + dj];
                }
            }
            shade[i * m + j] = (uint8_t)((sum / (WINDOW * WINDOW)) & 255);
        }
    }
    for (int i = 0; i < n - WINDOW2 + 1; i++) {
        for (int j = 0; j < m - WINDOW2 + 1; j++) {
            int sum = 0;
            for (int di = 0; di < WINDOW2; di++) {
                for (int dj = 0; dj < WINDOW2; dj++) {
                    sum += shade[(i + di) * m + j + dj];
                }
            }
            const int t = sum / (WINDOW2 * WINDOW2);
            edges[i * m + j] = (uint8_t)((t ^ (t >> 5)) / (1 + image[i * m + j]));
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void filter_image_0062_setup(int n, int m, uint8_t *image, uint8_t *overlay, uint8_t *shade, uint8_t *edges) {
    (void)shade, (void)edges;
    for (int i = 0; i < n * m; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < WINDOW * WINDOW; i++)
        overlay[i] = scramble(i, 2) % 256;
}
