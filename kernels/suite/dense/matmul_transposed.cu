#include "../device.cuh"

KERNEL void matmul_transposed_kernel(int m, int n, int k, const double *__restrict__ a,
                                     const double *__restrict__ b, double *__restrict__ c) {
    const int j = THREAD_X, i = THREAD_Y;
    if (j >= n || i >= m)
        return;
    double sum = 0.0;
    for (int p = 0; p < k; p++)
        sum += a[i * k + p] * b[j * k + p];
    c[i * n + j] = sum;
}
