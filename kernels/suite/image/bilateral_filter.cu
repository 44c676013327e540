#include "../device.cuh"

KERNEL void bilateral_filter_kernel(int width, int height, float sharpness, const float *in, float *out) {
    const int x = THREAD_X + 2, y = THREAD_Y + 2;
    if (x >= width - 2 || y >= height - 2)
        return;
    float sum = 0.0f, weights = 0.0f;
    for (int dy = -2; dy <= 2; dy++) {
        for (int dx = -2; dx <= 2; dx++) {
            const float value = in[(y + dy) * width + x + dx], step = value - in[y * width + x];
            const float weight = expf(-0.2f * (float)(dx * dx + dy * dy) - sharpness * step * step);
            sum += weight * value;
            weights += weight;
        }
    }
    out[y * width + x] = sum / weights;
}
