#include "../device.cuh"

KERNEL void matvec_columns_kernel(int rows, int cols, const float *a, const float *x, float *y) {
    const int j = THREAD_X;
    if (j >= cols)
        return;
    float sum = 0.0f;
    for (int i = 0; i < rows; i++)
        sum += a[i * cols + j] * x[i];
    y[j] = sum;
}
