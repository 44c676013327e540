#include "../device.cuh"

KERNEL void dot_product_kernel(int n, const double *x, const double *y, double *sum) {
    const int i = THREAD_X;
    grid_add(sum, i < n ? x[i] * y[i] : 0.0);
}
