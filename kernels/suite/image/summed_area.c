/* An integral image: running sums along the rows, then down the columns. */
#include <stdint.h>

void summed_area(int width, int height, const uint8_t *in, uint32_t *sums) {
#pragma omp parallel for
    for (int y = 0; y < height; y++) {
        uint32_t running = 0;
        for (int x = 0; x < width; x++) {
            running += in[y * width + x];
            sums[y * width + x] = running;
        }
    }
#pragma omp parallel for
    for (int x = 0; x < width; x++)
        for (int y = 1; y < height; y++)
            sums[y * width + x] += sums[(y - 1) * width + x];
}
