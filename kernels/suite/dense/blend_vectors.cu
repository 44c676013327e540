#include "../device.cuh"

KERNEL void blend_vectors_kernel(int n, double a, const double *x, double b, const double *y, double *z) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    z[i] = a * x[i] + b * y[i];
}
