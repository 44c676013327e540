/* On uint8_t: 1-D stencil, grid sum. */
#include <stdint.h>

static int response_of(int x, int y, int z) {
    const int base = z > 192 ? 192 : z;
    const int left = (x ^ (3 * y + 2)) + (base ^ (base >> 5));
    return (left < z ? left : z) + 3 * (base ^ (base >> 3));
}

void smooth_image_0002(int n, const uint8_t *image, const uint8_t *overlay, const uint8_t *shade,
                       uint64_t *result) {
    uint64_t total = 0;
    for (int i = 1; i < n - 1; i++) {
        const int part = response_of((image[i - 1] + image[i + 1] + image[i]) / 3, overlay[i], shade[i]);
        total += part;
    }
    *result = total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_image_0002_setup(int n, uint8_t *image, uint8_t *overlay, uint8_t *shade, uint64_t *result) {
    (void)result;
    for (int i = 0; i < n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n; i++)
        overlay[i] = scramble(i, 2) % 256;
    for (int i = 0; i < n; i++)
        shade[i] = scramble(i, 3) % 256;
}
