#include "../device.cuh"

KERNEL void convolution_layer_kernel(int filters, int channels, int side, const float *in,
                                     const float *weight, const float *bias, float *out) {
    const int x = THREAD_X, y = THREAD_Y, f = THREAD_Z;
    if (x >= side || y >= side || f >= filters)
        return;
    float sum = bias[f];
    for (int c = 0; c < channels; c++)
        for (int v = 0; v < 3; v++)
            for (int u = 0; u < 3; u++)
                sum += weight[((f * channels + c) * 3 + v) * 3 + u] *
                       in[(c * (side + 2) + y + v) * (side + 2) + x + u];
    out[(f * side + y) * side + x] = sum > 0.0f ? sum : 0.0f;
}
