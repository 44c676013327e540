/* On uint8_t: 1-D sparse rows, nearby indices, division. */
#include <stdint.h>

void propagate_image_0271(int n, const uint8_t *restrict image, const int *restrict start,
                          const int *restrict column, const uint8_t *restrict overlay,
                          const uint8_t *restrict shade, uint8_t *restrict edges) {
    for (int i = 0; i < n; i++) {
        int sum = 0;
        /* gpuworth: trips=12 */
        for (int k = start[i]; k < start[i + 1]; k++) {
            sum += image[column[k]] / (1 + 5 * overlay[k] + 3);
        }
        const int left = sum / 12;
        const int right = shade[i];
        edges[i] = (uint8_t)((left < right ? left : right) >> 1);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_image_0271_setup(int n, uint8_t *image, int *start, int *column, uint8_t *overlay,
                                uint8_t *shade, uint8_t *edges) {
    (void)edges;
    for (int i = 0; i < n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n + 1; i++)
        start[i] = 12 * i + (i % n ? scramble(i, 2) % 6 : 0);
    for (int i = 0; i < 12 * n; i++)
        column[i] = (i / 12 + scramble(i, 3) % 512) % n;
    for (int i = 0; i < 12 * n; i++)
        overlay[i] = scramble(i, 4) % 256;
    for (int i = 0; i < n; i++)
        shade[i] = scramble(i, 5) % 256;
}
