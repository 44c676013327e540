/* On uint8_t: time steps, 3-D stencil, data branch, division, upsampling. */
#include <stdint.h>

void smooth_image_0070(int n, int m, int p, int steps, uint8_t *restrict image,
                       const uint8_t *restrict overlay, const int *restrict active, uint8_t *restrict shade,
                       uint8_t *restrict edges, const uint8_t *restrict frame) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                for (int k = 1; k < p - 1; k++) {
                    const int at = (i * m + j) * p + k;
                    const int part = image[((i - 1) * m + j) * p + k] + image[(i * m + j - 1) * p + k];
                    const int part2 = part + image[(i * m + j) * p + k - 1] + image[(i * m + j) * p + k + 1];
                    const int part3 = part2 + image[(i * m + j + 1) * p + k] + image[((i + 1) * m + j) * p + k];
                    int value;
                    if (active[at]) {
                        const int t = overlay[at];
                        value = (part3 + image[at]) / 7 / (1 + (t ^ (t >> 5)));
                    } else {
                        value = (part3 + image[at]) / 7;
                    }
                    shade[at] = (uint8_t)value;
                }
            }
        }
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                for (int k = 1; k < p - 1; k++) {
                    const int at = (i * m + j) * p + k;
                    const int part = shade[((i - 1) * m + j) * p + k] + shade[(i * m + j - 1) * p + k];
                    const int part2 = part + shade[(i * m + j) * p + k - 1] + shade[(i * m + j) * p + k + 1];
                    const int part3 = part2 + shade[(i * m + j + 1) * p + k] + shade[((i + 1) * m + j) * p + k];
                    const int t = (part3 + shade[at]) / 7;
                    edges[at] = (uint8_t)((t > 192 ? 192 : t) / (1 + image[at]));
                }
            }
        }
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                for (int k = 1; k < p - 1; k++) {
                    const int at = (i * m + j) * p + k;
                    const int part = edges[((i - 1) * m + j - 1) * p + k - 1] + edges[((i - 1) * m + j - 1) * p + k];
                    const int part2 = part + edges[((i - 1) * m + j - 1) * p + k + 1] + edges[((i - 1) * m + j) * p + k - 1];
                    const int part3 = part2 + edges[((i - 1) * m + j) * p + k] + edges[((i - 1) * m + j) * p + k + 1];
                    const int part4 = part3 + edges[((i - 1) * m + j + 1) * p + k - 1] + edges[((i - 1) * m + j + 1) * p + k];
                    const int part5 = part4 + edges[((i - 1) * m + j + 1) * p + k + 1] + edges[(i * m + j - 1) * p + k - 1];
                    const int part6 = part5 + edges[(i * m + j - 1) * p + k] + edges[(i * m + j - 1) * p + k + 1];
                    const int part7 = part6 + edges[(i * m + j) * p + k - 1] + edges[(i * m + j) * p + k + 1];
                    const int part8 = part7 + edges[(i * m + j + 1) * p + k - 1] + edges[(i * m + j + 1) * p + k];
                    const int part9 = part8 + edges[(i * m + j + 1) * p + k + 1] + edges[((i + 1) * m + j - 1) * p + k - 1];
                    const int part10 = part9 + edges[((i + 1) * m + j - 1) * p + k] + edges[((i + 1) * m + j - 1) * p + k + 1];
                    const int part11 = part10 + edges[((i + 1) * m + j) * p + k - 1] + edges[((i + 1) * m + j) * p + k];
                    const int part12 = part11 + edges[((i + 1) * m + j) * p + k + 1] + edges[((i + 1) * m + j + 1) * p + k - 1];
                    const int part13 = part12 + edges[((i + 1) * m + j + 1) * p + k] + edges[((i + 1) * m + j + 1) * p + k + 1];
                    const int left = (part13 + edges[at]) / 27;
                    const int right = frame[(i * m + j / 2) * p + k / 2];
                    image[at] = (uint8_t)(left > right ? left : right);
                }
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_image_0070_setup(int n, int m, int p, int steps, uint8_t *image, uint8_t *overlay, int *active,
                             uint8_t *shade, uint8_t *edges, uint8_t *frame) {
    (void)steps, (void)shade, (void)edges;
    for (int i = 0; i < n * m * p; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n * m * p; i++)
        overlay[i] = scramble(i, 2) % 256;
    for (int i = 0; i < n * m * p; i++)
        active[i] = scramble(i / 128, 0) % 100 < 50;
    for (int i = 0; i < n * m * p; i++)
        frame[i] = scramble(i, 6) % 256;
}
