#include "../device.cuh"

KERNEL void lu_factor_copy(int n, const double *a, double *lu) {
    const int j = THREAD_X, i = THREAD_Y;
    if (j >= n || i >= n)
        return;
    lu[i * n + j] = a[i * n + j];
}

KERNEL void lu_factor_scale(int n, int k, double *lu) {
    const int i = THREAD_X + k + 1;
    if (i >= n)
        return;
    lu[i * n + k] /= lu[k * n + k];
}

KERNEL void lu_factor_update(int n, int k, double *lu) {
    const int j = THREAD_X + k + 1, i = THREAD_Y + k + 1;
    if (j >= n || i >= n)
        return;
    lu[i * n + j] -= lu[i * n + k] * lu[k * n + j];
}
