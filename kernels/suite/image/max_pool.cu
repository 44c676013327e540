#include "../device.cuh"

KERNEL void max_pool_kernel(int channels, int height, int width, const float *in, float *out) {
    const int x = THREAD_X, y = THREAD_Y, c = THREAD_Z;
    if (x >= width || y >= height || c >= channels)
        return;
    float largest = -1e30f;
    for (int dy = 0; dy < 2; dy++) {
        for (int dx = 0; dx < 2; dx++) {
            const float value = in[((c * height + y) * 2 + dy) * 2 * width + 2 * x + dx];
            largest = value > largest ? value : largest;
        }
    }
    out[(c * height + y) * width + x] = largest;
}
