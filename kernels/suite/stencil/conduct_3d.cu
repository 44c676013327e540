#include "../device.cuh"

KERNEL void conduct_3d_step(int n, const double *rate, const double *u, double *next) {
    const int k = THREAD_X + 1, j = THREAD_Y + 1, i = THREAD_Z + 1;
    if (k >= n - 1 || j >= n - 1 || i >= n - 1)
        return;
    const double around = u[((i - 1) * n + j) * n + k] + u[((i + 1) * n + j) * n + k] +
                          u[(i * n + j - 1) * n + k] + u[(i * n + j + 1) * n + k] +
                          u[(i * n + j) * n + k - 1] + u[(i * n + j) * n + k + 1];
    next[(i * n + j) * n + k] =
        u[(i * n + j) * n + k] + rate[(i * n + j) * n + k] * (around - 6.0 * u[(i * n + j) * n + k]);
}

KERNEL void conduct_3d_copy(int n, const double *next, double *u) {
    const int k = THREAD_X + 1, j = THREAD_Y + 1, i = THREAD_Z + 1;
    if (k >= n - 1 || j >= n - 1 || i >= n - 1)
        return;
    u[(i * n + j) * n + k] = next[(i * n + j) * n + k];
}
