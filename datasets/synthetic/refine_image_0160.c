/* On uint8_t: 1-D latency chain, uneven trip counts, 1-D sparse rows, nearby indices, 1-D fold. */
#include <stdint.h>

void refine_image_0160(int n, int m, const uint8_t *restrict image, const int *restrict needed,
                       uint8_t *restrict overlay, const int *restrict start, const int *restrict column,
                       const uint8_t *restrict shade, uint8_t *restrict edges,
                       const uint8_t *restrict frame, uint8_t *restrict texture) {
    for (int i = 0; i < n; i++) {
        const int this_image = image[i];
        int state = 1;
        /* gpuworth: trips=8 */
        for (int pass = 0; pass < needed[i]; pass++) {
            const int left = 5 * state + 3;
            state = (left > this_image ? left : this_image) >> 3;
        }
        overlay[i] = (uint8_t)state;
    }
    for (int i = 0; i < n; i++) {
        int sum = 0;
        /* gpuworth: trips=8 */
        for (int k = start[i]; k < start[i + 1]; k++) {
            sum += overlay[column[k]] * shade[k];
        }
        edges[i] = (uint8_t)((sum / 8) & 255);
    }
    for (int i = 0; i < m; i++) {
        int best = 0;
        for (int j = 0; j < n; j++) {
            const int candidate = edges[j] * frame[i * n + j];
            if (candidate > best)
                best = candidate;
        }
        texture[i] = (uint8_t)(best & 255);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void refine_image_0160_setup(int n, int m, uint8_t *image, int *needed, uint8_t *overlay, int *start,
                             int *column, uint8_t *shade, uint8_t *edges, uint8_t *frame, uint8_t *texture) {
    (void)overlay, (void)edges, (void)texture;
    for (int i = 0; i < n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < n; i++)
        needed[i] = 1 + scramble(i, 2) % 15;
    for (int i = 0; i < n + 1; i++)
        start[i] = 8 * i + (i % n ? scramble(i, 4) % 4 : 0);
    for (int i = 0; i < 8 * n; i++)
        column[i] = (i / 8 + scramble(i, 5) % 3) % n;
    for (int i = 0; i < 8 * n; i++)
        shade[i] = scramble(i, 6) % 256;
    for (int i = 0; i < m * n; i++)
        frame[i] = scramble(i, 8) % 256;
}
