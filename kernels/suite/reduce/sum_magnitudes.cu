#include "../device.cuh"

KERNEL void sum_magnitudes_kernel(int n, const float *x, float *sum) {
    const int i = THREAD_X;
    grid_add(sum, i < n ? fabsf(x[i]) : 0.0f);
}
