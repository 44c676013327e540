#include "../device.cuh"

KERNEL void gelu_kernel(int n, const float *in, float *out) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    const float x = in[i];
    out[i] = 0.5f * x * (1.0f + tanhf(0.7978846f * (x + 0.044715f * x * x * x)));
}
