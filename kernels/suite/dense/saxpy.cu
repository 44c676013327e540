#include "../device.cuh"

KERNEL void saxpy_kernel(int n, float alpha, const float *__restrict__ x, float *__restrict__ y) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    y[i] += alpha * x[i];
}
