/* Generations of Conway's Life inside a fixed border. */
#include <stdint.h>

void game_of_life(int width, int height, int steps, uint8_t cells[height][width],
                  uint8_t next[height][width]) {
    for (int t = 0; t < steps; t++) {
#pragma omp parallel for
        for (int y = 1; y < height - 1; y++) {
            for (int x = 1; x < width - 1; x++) {
                const int around = cells[y - 1][x - 1] + cells[y - 1][x] + cells[y - 1][x + 1] +
                                   cells[y][x - 1] + cells[y][x + 1] + cells[y + 1][x - 1] + cells[y + 1][x] +
                                   cells[y + 1][x + 1];
                next[y][x] = (around | cells[y][x]) == 3;
            }
        }
#pragma omp parallel for
        for (int y = 1; y < height - 1; y++)
            for (int x = 1; x < width - 1; x++)
                cells[y][x] = next[y][x];
    }
}
