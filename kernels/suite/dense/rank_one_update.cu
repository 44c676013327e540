#include "../device.cuh"

KERNEL void rank_one_update_kernel(int m, int n, double alpha, const double *u, const double *v, double *a) {
    const int j = THREAD_X, i = THREAD_Y;
    if (j >= n || i >= m)
        return;
    const double scale = alpha * u[i];
    a[i * n + j] += scale * v[j];
}
