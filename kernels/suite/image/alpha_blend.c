/* Lays an RGBA image over an RGB one. */
#include <stdint.h>

void alpha_blend(int pixels, const uint8_t *front, const uint8_t *back, uint8_t *out) {
#pragma omp parallel for
    for (int p = 0; p < pixels; p++) {
        const int alpha = front[4 * p + 3];
        for (int c = 0; c < 3; c++)
            out[3 * p + c] = (uint8_t)((alpha * front[4 * p + c] + (255 - alpha) * back[3 * p + c]) / 255);
    }
}
