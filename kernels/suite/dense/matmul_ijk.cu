#include "../device.cuh"

KERNEL void matmul_ijk_kernel(int m, int n, int k, const float *a, const float *b, float *c) {
    const int j = THREAD_X, i = THREAD_Y;
    if (j >= n || i >= m)
        return;
    float sum = 0.0f;
    for (int p = 0; p < k; p++)
        sum += a[i * k + p] * b[p * n + j];
    c[i * n + j] = sum;
}
