#include "../device.cuh"

KERNEL void matvec_scatter_clear(int cols, double *y) {
    const int j = THREAD_X;
    if (j >= cols)
        return;
    y[j] = 0.0;
}

KERNEL void matvec_scatter_add(int rows, int cols, const double *a, const double *x, double *y) {
    const int j = THREAD_X, i = THREAD_Y;
    if (j >= cols || i >= rows)
        return;
    atomicAdd(&y[j], a[i * cols + j] * x[i]);
}
