#include "../device.cuh"

KERNEL void cross_entropy_kernel(int n, const float *target, const float *predicted, double *total) {
    const int i = THREAD_X;
    double loss = 0.0;
    if (i < n)
        loss -= target[i] * logf(predicted[i]) + (1.0f - target[i]) * logf(1.0f - predicted[i]);
    grid_add(total, loss);
}
