/* On uint8_t: short outer loop, 3-D fold, matrix product, much arithmetic, grid maximum. */
#include <stdint.h>

static int mix(int x) {
    const int t = 3 * x + 2;
    const int base = t > 576 ? 576 : t;
    return (base > 432 ? 432 : base) + (base ^ (base >> 5));
}

int project_image_0076(int channels, int n, const uint8_t *image, const uint8_t *overlay,
                       const uint8_t *shade, uint8_t *edges) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < channels; k++) {
                int sum = 0;
                for (int l = 0; l < n; l++) {
                    const int t = overlay[l * channels + k];
                    const int t2 = t ^ (t >> 5);
                    const int t3 = shade[(i * n + j) * n + l];
                    const int t4 = t2 ^ (t2 >> 2);
                    const int t5 = 7 * image[(i * n + j) * n + l] + 4;
                    const int part = (((t5 > 1342 ? 1342 : t5) * (t4 > 192 ? 192 : t4)) >> 3) * (t3 ^ (t3 >> 5));
                    sum += part & 65535;
                }
                edges[(i * n + j) * channels + k] = (uint8_t)((sum / n) & 255);
            }
        }
    }
    int peak = 0;
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            int sum = 0;
            for (int k = 0; k < channels; k++) {
                sum += mix(edges[(i * n + j) * channels + k]);
            }
            const int candidate = sum / channels;
            if (candidate > peak)
                peak = candidate;
        }
    }
    return peak;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_image_0076_setup(int channels, int n, uint8_t *image, uint8_t *overlay, uint8_t *shade,
                              uint8_t *edges) {
    (void)edges;
    for (int i = 0; i < channels * n * n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n * channels; i++)
        overlay[i] = scramble(i, 2) % 256;
    for (int i = 0; i < channels * n * n; i++)
        shade[i] = scramble(i, 3) % 256;
}
