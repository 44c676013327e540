#include "../device.cuh"

KERNEL void coo_scatter_clear(int rows, double *y) {
    const int i = THREAD_X;
    if (i >= rows)
        return;
    y[i] = 0.0;
}

KERNEL void coo_scatter_add(int entries, const int *row, const int *column, const double *value,
                            const double *x, double *y) {
    const int e = THREAD_X;
    if (e >= entries)
        return;
    atomicAdd(&y[row[e]], value[e] * x[column[e]]);
}
