/* On uint8_t: 2-D recurrence, 2-D map, division. */
#include <stdint.h>

void sweep_image_0038(int n, const uint8_t *image, const uint8_t *overlay, uint8_t *shade,
                      const uint8_t *edges, uint8_t *frame) {
    for (int i = 0; i < n; i++) {
        int state = 1;
        for (int j = 0; j < n; j++) {
            const int left = image[j * n + i];
            const int right = overlay[j];
            state = (3 * state + (left > right ? left - right : right - left)) / 4;
            shade[j * n + i] = (uint8_t)state;
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const int at = i * n + j;
            const int base = image[at];
            const int left = shade[at];
            const int right = base > 192 ? 192 : base;
            const int left2 = left > right ? left : right;
            const int right2 = 7 * edges[i] + 4;
            frame[at] = (uint8_t)(((left2 > right2 ? left2 : right2) / (1 + base)) >> 3);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_image_0038_setup(int n, uint8_t *image, uint8_t *overlay, uint8_t *shade, uint8_t *edges,
                            uint8_t *frame) {
    (void)shade, (void)frame;
    for (int i = 0; i < n * n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n; i++)
        overlay[i] = scramble(i, 2) % 256;
    for (int i = 0; i < n; i++)
        edges[i] = scramble(i, 4) % 256;
}
