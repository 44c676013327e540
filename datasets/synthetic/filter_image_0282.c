/* On uint8_t: 1-D sliding window, division. */
#include <stdint.h>

void filter_image_0282(int n, int taps, const uint8_t *image, const uint8_t *overlay, uint8_t *shade) {
    for (int i = 0; i < n - taps + 1; i++) {
        int sum = 0;
        for (int di = 0; di < taps; di++) {
            sum += image[i + di] / (1 + overlay[di]);
        }
        shade[i] = (uint8_t)(sum / taps);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void filter_image_0282_setup(int n, int taps, uint8_t *image, uint8_t *overlay, uint8_t *shade) {
    (void)shade;
    for (int i = 0; i < n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < taps; i++)
        overlay[i] = scramble(i, 2) % 256;
}
