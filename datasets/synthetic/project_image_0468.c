/* On uint8_t: short outer loop, 3-D fold, 3-D map, grid sum, in place, transposed access. */
#include <stdint.h>

void project_image_0468(int channels, int n, int m, uint8_t *image, uint8_t *overlay, const uint8_t *shade) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < m; j++) {
            int sum = 0;
            for (int k = 0; k < n; k++) {
                sum += image[(i * n + k) * m + j];
            }
            overlay[i * m + j] = (uint8_t)(sum / n);
        }
    }
    uint64_t total = 0;
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < m; k++) {
                const int at = (i * n + j) * m + k;
                const int left = image[at];
                const int right = shade[i * m + k];
                total += left > right ? left - right : right - left;
            }
        }
    }
    const int overall = total / ((uint64_t)channels * n * m);
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < n; k++) {
                const int at = (i * n + k) * m + j;
                image[at] = (uint8_t)((image[at] + 3 * overall) >> 2);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_image_0468_setup(int channels, int n, int m, uint8_t *image, uint8_t *overlay, uint8_t *shade) {
    (void)overlay;
    for (int i = 0; i < channels * n * m; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < channels * m; i++)
        shade[i] = scramble(i, 3) % 256;
}
