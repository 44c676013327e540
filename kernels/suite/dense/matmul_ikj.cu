#include "../device.cuh"

KERNEL void matmul_ikj_kernel(int m, int n, int k, const double *a, const double *b, double *c) {
    const int i = THREAD_X;
    if (i >= m)
        return;
    for (int j = 0; j < n; j++)
        c[i * n + j] = 0.0;
    for (int p = 0; p < k; p++)
        for (int j = 0; j < n; j++)
            c[i * n + j] += a[i * k + p] * b[p * n + j];
}
