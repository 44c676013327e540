/* On uint8_t: 2-D fold. */
#include <stdint.h>

void project_image_0470(int ni, int nj, int batch, const uint8_t *image, const uint8_t *overlay,
                        const uint8_t *shade, uint8_t *edges) {
    for (int i = 0; i < ni; i++) {
        int sum = 0;
        for (int j = 0; j < batch; j++) {
            for (int k = 0; k < nj; k++) {
                sum += (image[i * nj + k] + overlay[k]) ^ shade[(j * ni + i) * nj + k];
            }
        }
        edges[i] = (uint8_t)((sum / (batch * nj)) >> 1);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_image_0470_setup(int ni, int nj, int batch, uint8_t *image, uint8_t *overlay, uint8_t *shade,
                              uint8_t *edges) {
    (void)edges;
    for (int i = 0; i < ni * nj; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < nj; i++)
        overlay[i] = scramble(i, 2) % 256;
    for (int i = 0; i < batch * ni * nj; i++)
        shade[i] = scramble(i, 3) % 256;
}
