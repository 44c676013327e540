/* On uint8_t: 2-D fold, inner maximum. */
#include <stdint.h>

void project_image_0467(int n, int m, const uint8_t *image, const uint8_t *overlay, const uint8_t *shade,
                        uint8_t *edges) {
    for (int i = 0; i < m; i++) {
        int best = 0;
        for (int j = 0; j < n; j++) {
            const int candidate = image[j * m + i] * overlay[j * m + i];
            if (candidate > best)
                best = candidate;
        }
        edges[i] = (uint8_t)(((best >> 1) * shade[i]) & 255);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_image_0467_setup(int n, int m, uint8_t *image, uint8_t *overlay, uint8_t *shade,
                              uint8_t *edges) {
    (void)edges;
    for (int i = 0; i < n * m; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n * m; i++)
        overlay[i] = scramble(i, 2) % 256;
    for (int i = 0; i < m; i++)
        shade[i] = scramble(i, 3) % 256;
}
