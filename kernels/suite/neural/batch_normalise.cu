#include "../device.cuh"

KERNEL void batch_normalise_kernel(int batch, int channels, int area, const float *mean,
                                   const float *variance, const float *in, float *out) {
    const int i = THREAD_X, c = THREAD_Y, b = THREAD_Z;
    if (i >= area || c >= channels || b >= batch)
        return;
    const int at = (b * channels + c) * area + i;
    out[at] = (in[at] - mean[c]) / sqrtf(variance[c] + 1e-5f);
}
