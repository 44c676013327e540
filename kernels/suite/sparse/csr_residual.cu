#include "../device.cuh"

KERNEL void csr_residual_kernel(int rows, const int *row_start, const int *column, const float *value,
                                const float *x, const float *b, float *r) {
    const int i = THREAD_X;
    if (i >= rows)
        return;
    float rest = b[i];
    for (int p = row_start[i]; p < row_start[i + 1]; p++)
        rest -= value[p] * x[column[p]];
    r[i] = rest;
}
