/* On uint8_t: 3-D recurrence. */
#include <stdint.h>

void sweep_image_0057(int rows, int cols, int depth, const uint8_t *image, uint8_t *overlay) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            int state = 1;
            for (int k = 0; k < depth; k++) {
                const int right = image[(i * cols + j) * depth + k];
                state = state > right ? state - right : right - state;
                overlay[(i * cols + j) * depth + k] = (uint8_t)state;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_image_0057_setup(int rows, int cols, int depth, uint8_t *image, uint8_t *overlay) {
    (void)overlay;
    for (int i = 0; i < rows * cols * depth; i++)
        image[i] = scramble(i, 1) % 256;
}
