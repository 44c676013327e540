#include "../device.cuh"

KERNEL void escape_times_kernel(int width, int height, int *count) {
    const int col = THREAD_X, row = THREAD_Y;
    if (col >= width || row >= height)
        return;
    const double cr = -2.1 + 2.8 * (col + 0.5) / width, ci = -1.2 + 2.3 * (row + 0.5) / height;
    double zr = 0.0, zi = 0.0;
    int k = 0;
    while (k < 200 && zr * zr + zi * zi <= 4.0) {
        const double next = zr * zr - zi * zi + cr;
        zi = 2.0 * zr * zi + ci;
        zr = next;
        k++;
    }
    count[row * width + col] = k;
}
