#include "../device.cuh"

KERNEL void game_of_life_step(int width, int height, const unsigned char *cells, unsigned char *next) {
    const int x = THREAD_X + 1, y = THREAD_Y + 1;
    if (x >= width - 1 || y >= height - 1)
        return;
    const int around = cells[(y - 1) * width + x - 1] + cells[(y - 1) * width + x] +
                       cells[(y - 1) * width + x + 1] + cells[y * width + x - 1] + cells[y * width + x + 1] +
                       cells[(y + 1) * width + x - 1] + cells[(y + 1) * width + x] +
                       cells[(y + 1) * width + x + 1];
    next[y * width + x] = (around | cells[y * width + x]) == 3;
}

KERNEL void game_of_life_copy(int width, int height, const unsigned char *next, unsigned char *cells) {
    const int x = THREAD_X + 1, y = THREAD_Y + 1;
    if (x >= width - 1 || y >= height - 1)
        return;
    cells[y * width + x] = next[y * width + x];
}
