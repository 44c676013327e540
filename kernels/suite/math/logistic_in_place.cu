#include "../device.cuh"

KERNEL void logistic_in_place_kernel(int n, float *x) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    x[i] = (float)(1.0 / (1.0 + exp(-(double)x[i])));
}
