/* On uint8_t: 2-D fold. */
#include <stdint.h>

void project_image_0343(int rows, int cols, const uint8_t *restrict image, uint8_t *restrict overlay) {
    for (int i = 0; i < rows; i++) {
        int sum = 0;
        for (int j = 0; j < cols; j++) {
            sum += image[i * cols + j];
        }
        overlay[i] = (uint8_t)(sum / cols);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_image_0343_setup(int rows, int cols, uint8_t *image, uint8_t *overlay) {
    (void)overlay;
    for (int i = 0; i < rows * cols; i++)
        image[i] = scramble(i, 1) % 256;
}
