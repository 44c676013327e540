/* On uint8_t: 1-D latency chain, uneven trip counts, 1-D map. */
#include <stdint.h>

void refine_image_0160(int n, int passes, const uint8_t *restrict image, uint8_t *restrict overlay,
                       const int *restrict needed, uint8_t *restrict shade, const uint8_t *restrict edges,
                       uint8_t *restrict frame) {
    for (int i = 0; i < n; i++) {
        const int this_image = image[i];
        int state = 1;
        for (int pass = 0; pass < passes; pass++) {
            const int left = state > 192 ? 192 : state;
            state = left > this_image ? left : this_image;
        }
        overlay[i] = (uint8_t)state;
    }
    for (int i = 0; i < n; i++) {
        const int this_overlay = overlay[i];
        int state = 1;
        /* gpuworth: trips=24 */
        for (int pass = 0; pass < needed[i]; pass++) {
            state = ((state > 192 ? 192 : state) * this_overlay) & 255;
        }
        shade[i] = (uint8_t)state;
    }
    for (int i = 0; i < n; i++) {
        frame[i] = (uint8_t)((shade[i] * edges[i]) & 255);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void refine_image_0160_setup(int n, int passes, uint8_t *image, uint8_t *overlay, int *needed,
                             uint8_t *shade, uint8_t *edges, uint8_t *frame) {
    (void)passes, (void)overlay, (void)shade, (void)frame;
    for (int i = 0; i < n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n; i++)
        needed[i] = 1 + scramble(i, 3) % 47;
    for (int i = 0; i < n; i++)
        edges[i] = scramble(i, 5) % 256;
}
