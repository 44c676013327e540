/* The sum of absolute differences from a 16 x 16 patch at every position; the image has a margin of 15. */
#include <stdint.h>
#include <stdlib.h>

enum { PATCH = 16 };

void match_template(int width, int height, const uint8_t *image, const uint8_t *patch, int *score) {
#pragma omp parallel for
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int sum = 0;
            for (int v = 0; v < PATCH; v++)
                for (int u = 0; u < PATCH; u++)
                    sum += abs(image[(y + v) * (width + PATCH - 1) + x + u] - patch[v * PATCH + u]);
            score[y * width + x] = sum;
        }
    }
}
