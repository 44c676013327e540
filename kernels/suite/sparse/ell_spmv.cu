#include "../device.cuh"

KERNEL void ell_spmv_kernel(int rows, int width, const int *__restrict__ column,
                            const float *__restrict__ value, const float *__restrict__ x,
                            float *__restrict__ y) {
    const int i = THREAD_X;
    if (i >= rows)
        return;
    float sum = 0.0f;
    for (int slot = 0; slot < width; slot++)
        sum += value[slot * rows + i] * x[column[slot * rows + i]];
    y[i] = sum;
}
