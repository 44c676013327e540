#include "../device.cuh"

KERNEL void matmul_chain_first(int n, double *a, double *b, double *ab) {
    const int j = THREAD_X, i = THREAD_Y;
    if (j >= n || i >= n)
        return;
    ab[i * n + j] = 0.0;
    for (int k = 0; k < n; k++)
        ab[i * n + j] += a[i * n + k] * b[k * n + j];
}

KERNEL void matmul_chain_second(int n, double *ab, double *c, double *d) {
    const int j = THREAD_X, i = THREAD_Y;
    if (j >= n || i >= n)
        return;
    d[i * n + j] = 0.0;
    for (int k = 0; k < n; k++)
        d[i * n + j] += ab[i * n + k] * c[k * n + j];
}
