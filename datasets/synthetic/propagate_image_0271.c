/* On uint8_t: 1-D sparse rows, grid sum, nearby indices, division. */
#include <stdint.h>

uint64_t propagate_image_0271(int n, const uint8_t *restrict image, const int *restrict start,
                              const int *restrict column, const uint8_t *restrict overlay) {
    uint64_t total = 0;
    for (int i = 0; i < n; i++) {
        int sum = 0;
        /* gpuworth: trips=16 */
        for (int k = start[i]; k < start[i + 1]; k++) {
            sum += image[column[k]] * overlay[k];
        }
        total += (3 * ((sum / 16) >> 2) + 2) % 10;
    }
    return total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_image_0271_setup(int n, uint8_t *image, int *start, int *column, uint8_t *overlay) {
    for (int i = 0; i < n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n + 1; i++)
        start[i] = 16 * i + (i % n ? scramble(i, 2) % 8 : 0);
    for (int i = 0; i < 16 * n; i++)
        column[i] = (i / 16 + scramble(i, 3) % 16) % n;
    for (int i = 0; i < 16 * n; i++)
        overlay[i] = scramble(i, 4) % 256;
}
