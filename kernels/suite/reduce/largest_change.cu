#include "../device.cuh"

KERNEL void largest_change_kernel(int n, const float *before, const float *after, float *largest) {
    const int i = THREAD_X;
    grid_max(largest, i < n ? fabsf(after[i] - before[i]) : 0.0f);
}
