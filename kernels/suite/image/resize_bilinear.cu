#include "../device.cuh"

KERNEL void resize_bilinear_kernel(int in_width, int width, int height, float step_x, float step_y,
                                   const float *in, float *out) {
    const int x = THREAD_X, y = THREAD_Y;
    if (x >= width || y >= height)
        return;
    const float sx = (float)x * step_x, sy = (float)y * step_y;
    const int ix = (int)sx, iy = (int)sy, at = iy * in_width + ix;
    const float fx = sx - (float)ix, fy = sy - (float)iy;
    const float top = (1.0f - fx) * in[at] + fx * in[at + 1];
    const float bottom = (1.0f - fx) * in[at + in_width] + fx * in[at + in_width + 1];
    out[y * width + x] = (1.0f - fy) * top + fy * bottom;
}
