/* On uint8_t: 2-D fold, inner maximum, division, 1-D map, grid maximum, index branch. */
#include <stdint.h>

#define BATCH 2

int project_image_0306(int rows, int cols, const uint8_t *restrict image, const uint8_t *restrict overlay,
                       const uint8_t *restrict shade, const uint8_t *restrict edges,
                       uint8_t *restrict frame, uint8_t *restrict texture) {
    for (int i = 0; i < rows; i++) {
        int best = 0;
        for (int j = 0; j < BATCH; j++) {
            for (int k = 0; k < cols; k++) {
                const int part = (image[i * cols + k] * overlay[i * cols + k]) ^ shade[(j * rows + i) * cols + k];
                const int candidate = part >> 1;
                if (candidate > best)
                    best = candidate;
            }
        }
        frame[i] = (uint8_t)(((best ^ (best >> 4)) / (1 + edges[i])) & 255);
    }
    int peak = 0;
    for (int i = 0; i < rows; i++) {
        const int this_frame = frame[i];
        const int this_edges = edges[i];
        int value;
        if (i % 4 != 0) {
            value = this_frame / (1 + this_edges);
        } else {
            value = this_frame;
        }
        if (value > peak)
            peak = value;
        texture[i] = (uint8_t)((this_edges + this_frame) >> 1);
    }
    return peak;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_image_0306_setup(int rows, int cols, uint8_t *image, uint8_t *overlay, uint8_t *shade,
                              uint8_t *edges, uint8_t *frame, uint8_t *texture) {
    (void)frame, (void)texture;
    for (int i = 0; i < rows * cols; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < rows * cols; i++)
        overlay[i] = scramble(i, 2) % 256;
    for (int i = 0; i < BATCH * rows * cols; i++)
        shade[i] = scramble(i, 3) % 256;
    for (int i = 0; i < rows; i++)
        edges[i] = scramble(i, 4) % 256;
}
