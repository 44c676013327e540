/* Edge strength of a grey image. */
#include <stdint.h>
#include <stdlib.h>

void sobel_edges(int width, int height, const uint8_t *restrict in, uint8_t *restrict out) {
#pragma omp parallel for
    for (int y = 1; y < height - 1; y++) {
        for (int x = 1; x < width - 1; x++) {
            const uint8_t *up = &in[(y - 1) * width], *row = &in[y * width], *down = &in[(y + 1) * width];
            const int gx =
                up[x + 1] + 2 * row[x + 1] + down[x + 1] - up[x - 1] - 2 * row[x - 1] - down[x - 1];
            const int gy = down[x - 1] + 2 * down[x] + down[x + 1] - up[x - 1] - 2 * up[x] - up[x + 1];
            const int strength = (abs(gx) + abs(gy)) / 2;
            out[y * width + x] = (uint8_t)(strength > 255 ? 255 : strength);
        }
    }
}
