#include "../device.cuh"

KERNEL void mix_signals_kernel(int n, const float *__restrict__ a, const float *__restrict__ b,
                               float *__restrict__ out) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    out[2 * i] = a[2 * i] * b[2 * i] - a[2 * i + 1] * b[2 * i + 1];
    out[2 * i + 1] = a[2 * i] * b[2 * i + 1] + a[2 * i + 1] * b[2 * i];
}
