#include "../device.cuh"

KERNEL void transpose_kernel(int rows, int cols, const float *__restrict__ a, float *__restrict__ b) {
    const int j = THREAD_X, i = THREAD_Y;
    if (j >= rows || i >= cols)
        return;
    b[i * rows + j] = a[j * cols + i];
}
