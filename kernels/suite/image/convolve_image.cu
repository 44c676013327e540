#include "../device.cuh"

KERNEL void convolve_image_kernel(int width, int height, int side, const float *in, const float *filter,
                                  float *out) {
    const int x = THREAD_X, y = THREAD_Y;
    if (x >= width || y >= height)
        return;
    const int pitch = width + side - 1;
    float sum = 0.0f;
    for (int dy = 0; dy < side; dy++)
        for (int dx = 0; dx < side; dx++)
            sum += filter[dy * side + dx] * in[(y + dy) * pitch + x + dx];
    out[y * width + x] = sum;
}
