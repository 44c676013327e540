#include "../device.cuh"

KERNEL void fir_filter_kernel(int n, int taps, const float *in, const float *weight, float *out) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    float sum = 0.0f;
    for (int k = 0; k < taps; k++)
        sum += weight[k] * in[i + k];
    out[i] = sum;
}
