/* On uint8_t: 3-D sliding window, inner maximum, data branch, 3-D fold, matrix product. */
#include <stdint.h>

#define WINDOW 4

void filter_image_0505(int n, int m, int p, const uint8_t *image, const int *active, uint8_t *overlay,
                       const uint8_t *shade, uint8_t *edges) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m - WINDOW + 1; j++) {
            for (int k = 0; k < p - WINDOW + 1; k++) {
                int best = 0;
                for (int dj = 0; dj < WINDOW; dj++) {
                    for (int dk = 0; dk < WINDOW; dk++) {
                        if (active[(i * m + j + dj) * p + k + dk]) {
                            const int candidate = image[(i * m + j + dj) * p + k + dk];
                            if (candidate > best)
                                best = candidate;
                        }
                    }
                }
                overlay[(i * m + j) * p + k] = (uint8_t)best;
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            for (int k = 0; k < n; k++) {
                int best = 0;
                for (int l = 0; l < p; l++) {
                    const int candidate = overlay[(i * m + j) * p + l] * shade[k * p + l];
                    if (candidate > best)
                        best = candidate;
                }
                edges[(i * m + j) * n + k] = (uint8_t)(best & 255);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void filter_image_0505_setup(int n, int m, int p, uint8_t *image, int *active, uint8_t *overlay,
                             uint8_t *shade, uint8_t *edges) {
    (void)overlay, (void)edges;
    for (int i = 0; i < n * m * p; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n * m * p; i++)
        active[i] = scramble(i, 2) % 100 < 50;
    for (int i = 0; i < n * p; i++)
        shade[i] = scramble(i, 4) % 256;
}
