/* On uint8_t: short outer loop, 3-D row normalisation, inner maximum, division. */
#include <stdint.h>

void rescale_image_0342(int channels, int n, int m, const uint8_t *image, uint8_t *overlay) {
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            int best = 0;
            for (int k = 0; k < m; k++) {
                const int candidate = image[(i * n + j) * m + k];
                if (candidate > best)
                    best = candidate;
            }
            int best2 = 0;
            for (int k = 0; k < m; k++) {
                const int candidate = image[(i * n + j) * m + k] * best;
                if (candidate > best2)
                    best2 = candidate;
            }
            for (int k = 0; k < m; k++) {
                const int left = image[(i * n + j) * m + k];
                overlay[(i * n + j) * m + k] = (uint8_t)((left > best ? left : best) / (1 + (best2 >> 1)));
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void rescale_image_0342_setup(int channels, int n, int m, uint8_t *image, uint8_t *overlay) {
    (void)overlay;
    for (int i = 0; i < channels * n * m; i++)
        image[i] = scramble(i, 1) % 256;
}
