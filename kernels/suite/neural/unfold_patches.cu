#include "../device.cuh"

KERNEL void unfold_patches_kernel(int channels, int height, int width, const float *image, float *columns) {
    const int x = THREAD_X, y = THREAD_Y, row = THREAD_Z;
    if (x >= width || y >= height || row >= channels * 9)
        return;
    const int c = row / 9, dy = row / 3 % 3 - 1, dx = row % 3 - 1;
    const int sy = y + dy, sx = x + dx;
    float value = 0.0f;
    if (sy >= 0 && sy < height && sx >= 0 && sx < width)
        value = image[(c * height + sy) * width + sx];
    columns[(row * height + y) * width + x] = value;
}
