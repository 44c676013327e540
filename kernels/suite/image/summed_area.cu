#include "../device.cuh"

KERNEL void summed_area_rows(int width, int height, const unsigned char *in, unsigned *sums) {
    const int y = THREAD_X;
    if (y >= height)
        return;
    unsigned running = 0;
    for (int x = 0; x < width; x++) {
        running += in[y * width + x];
        sums[y * width + x] = running;
    }
}

KERNEL void summed_area_columns(int width, int height, unsigned *sums) {
    const int x = THREAD_X;
    if (x >= width)
        return;
    for (int y = 1; y < height; y++)
        sums[y * width + x] += sums[(y - 1) * width + x];
}
