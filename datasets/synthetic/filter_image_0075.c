/* On uint8_t: 2-D sliding window, stride 2, 2-D latency chain, triangular loop, grid sum, inner maximum. */
#include <stdint.h>

#define WINDOW 4
#define PASSES 5

uint64_t filter_image_0075(int n, int window, int window2, const uint8_t *restrict image,
                           const uint8_t *restrict overlay, uint8_t *restrict shade,
                           const uint8_t *restrict edges, uint8_t *restrict frame,
                           uint8_t *restrict texture) {
    for (int i = 0; i < n - window + 1; i++) {
        for (int j = 0; j < n - window + 1; j++) {
            int sum = 0;
            for (int di = 0; di < window; di++) {
                for (int dj = 0; dj < window; dj++) {
                    sum += image[(i + di) * n + j + dj] * overlay[di * window + dj];
                }
            }
            shade[i * n + j] = (uint8_t)((sum / (window * window)) & 255);
        }
    }
    for (int i = 0; i < (n - WINDOW) / 2; i++) {
        for (int j = 0; j < (n - WINDOW) / 2; j++) {
            int sum = 0;
            for (int di = 0; di < WINDOW; di++) {
                for (int dj = 0; dj < WINDOW; dj++) {
                    sum += shade[(2 * i + di) * n + 2 * j + dj] * edges[di * WINDOW + dj];
                }
            }
            frame[i * n + j] = (uint8_t)((sum / (WINDOW * WINDOW)) & 255);
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
            const int this_frame = frame[i * n + j];
            int state = 1;
            for (int pass = 0; pass < PASSES; pass++) {
                state = ((state > 192 ? 192 : state) * this_frame) & 255;
            }
            texture[i * n + j] = (uint8_t)state;
        }
    }
    uint64_t total = 0;
    for (int i = 0; i < n - window2 + 1; i++) {
        for (int j = 0; j < n - window2 + 1; j++) {
            int best = 0;
            for (int di = 0; di < window2; di++) {
                for (int dj = 0; dj < window2; dj++) {
                    const int candidate = texture[(i + di) * n + j + dj];
                    if (candidate > best)
                        best = candidate;
                }
            }
            total += best;
        }
    }
    return total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void filter_image_0075_setup(int n, int window, int window2, uint8_t *image, uint8_t *overlay,
                             uint8_t *shade, uint8_t *edges, uint8_t *frame, uint8_t *texture) {
    (void)window2, (void)shade, (void)frame, (void)texture;
    for (int i = 0; i < n * n; i++)
        image[i] = scramble(i, 1) % 256;
    for (int i = 0; i < window * window; i++)
        overlay[i] = scramble(i, 2) % 256;
    for (int i = 0; i < WINDOW * WINDOW; i++)
        edges[i] = scramble(i, 4) % 256;
}
