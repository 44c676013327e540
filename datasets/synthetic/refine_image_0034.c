/* On uint8_t: 1-D latency chain, uneven trip counts. */
#include <stdint.h>

void refine_image_0034(int n, const uint8_t *image, const int *needed, uint8_t *overlay) {
    for (int i = 0; i < n; i++) {
        const int this_image = image[i];
        int state = 1;
        /* gpuworth: trips=24 */
        for (int pass = 0; pass < needed[i]; pass++) {
            const int left = 9 * state + 5;
            state = (left > this_image ? left : this_image) >> 4;
        }
        overlay[i] = (uint8_t)state;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void refine_image_0034_setup(int n, uint8_t *image, int *needed, uint8_t *overlay) {
    (void)overlay;
    for (int i = 0; i < n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n; i++)
        needed[i] = 1 + scramble(i, 2) % 47;
}
