#include "../device.cuh"

KERNEL void matvec_rows_kernel(int rows, int cols, const double *a, const double *x, double *y) {
    const int i = THREAD_X;
    if (i >= rows)
        return;
    y[i] = 0.0;
    for (int j = 0; j < cols; j++)
        y[i] += a[i * cols + j] * x[j];
}
