/* On uint8_t: interleaved data, 1-D gather, grid sum, nearby indices, neighbour lists. */
#include <stdint.h>

void collect_image_0398(int n, int degree, const uint8_t *image, const int *where, const uint8_t *overlay,
                        uint64_t *result) {
    uint64_t total = 0;
    for (int i = 0; i < n; i++) {
        int sum = 0;
        for (int j = 0; j < degree; j++) {
            const int other = where[i * degree + j];
            const int part = ((image[4 * other] * image[4 * other + 1]) >> 1) + image[4 * other + 2];
            sum += (part ^ image[4 * other + 3]) ^ overlay[i * degree + j];
        }
        total += sum / degree;
    }
    *result = total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_image_0398_setup(int n, int degree, uint8_t *image, int *where, uint8_t *overlay,
                              uint64_t *result) {
    (void)result;
    for (int i = 0; i < 4 * n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n * degree; i++)
        where[i] = (i / degree + scramble(i, 2) % 64) % n;
    for (int i = 0; i < n * degree; i++)
        overlay[i] = scramble(i, 3) % 256;
}
