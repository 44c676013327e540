#include "../device.cuh"

KERNEL void csr_random_kernel(int rows, const int *row_start, const int *column, const double *value,
                              const double *x, double *y) {
    const int i = THREAD_X;
    if (i >= rows)
        return;
    double sum = 0.0;
    for (int p = row_start[i]; p < row_start[i + 1]; p++)
        sum += value[p] * x[column[p]];
    y[i] = sum;
}
