/* On uint8_t: time steps, 2-D fold, inner maximum, matrix product, 2-D stencil, table look-up. */
#include <stdint.h>

#define KINDS 256

void project_image_0235(int ni, int nj, int steps, uint8_t *restrict image, const uint8_t *restrict overlay,
                        uint8_t *restrict shade, const uint8_t *restrict kind,
                        const uint8_t *restrict edges, const uint8_t *restrict frame) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < ni; i++) {
            for (int j = 0; j < nj; j++) {
                int best = 0;
                for (int k = 0; k < nj; k++) {
                    const int t = overlay[j * nj + k];
                    const int candidate = image[i * nj + k] * (t ^ (t >> 5));
                    if (candidate > best)
                        best = candidate;
                }
                shade[i * nj + j] = (uint8_t)(best & 255);
            }
        }
        for (int i = 1; i < ni - 1; i++) {
            for (int j = 1; j < nj - 1; j++) {
                const int part = shade[(i - 1) * nj + j] + shade[i * nj + j - 1] + shade[i * nj + j + 1];
                const int left = (part + shade[(i + 1) * nj + j] + shade[i * nj + j]) / 5;
                const int right = edges[kind[i * nj + j]];
                const int part2 = (left > right ? left - right : right - left) ^ frame[i * nj + j];
                image[i * nj + j] = (uint8_t)((3 * image[i * nj + j] + part2) / 4);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_image_0235_setup(int ni, int nj, int steps, uint8_t *image, uint8_t *overlay, uint8_t *shade,
                              uint8_t *kind, uint8_t *edges, uint8_t *frame) {
    (void)steps, (void)shade;
    for (int i = 0; i < ni * nj; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < nj * nj; i++)
        overlay[i] = scramble(i, 2) % 256;
    for (int i = 0; i < ni * nj; i++)
        kind[i] = scramble(i, 4) % 256;
    for (int i = 0; i < KINDS; i++)
        edges[i] = scramble(i, 5) % 256;
    for (int i = 0; i < ni * nj; i++)
        frame[i] = scramble(i, 6) % 256;
}
