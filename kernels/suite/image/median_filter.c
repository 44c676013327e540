/* The median of each 3 x 3 window, by sorting a copy of it. */
#include <stdint.h>

void median_filter(int width, int height, const uint8_t in[height][width], uint8_t out[height][width]) {
#pragma omp parallel for
    for (int y = 1; y < height - 1; y++) {
        for (int x = 1; x < width - 1; x++) {
            uint8_t window[9];
            for (int k = 0; k < 9; k++)
                window[k] = in[y + k / 3 - 1][x + k % 3 - 1];
            for (int i = 0; i < 5; i++) {
                for (int j = i + 1; j < 9; j++) {
                    if (window[j] < window[i]) {
                        const uint8_t smaller = window[j];
                        window[j] = window[i];
                        window[i] = smaller;
                    }
                }
            }
            out[y][x] = window[4];
        }
    }
}
