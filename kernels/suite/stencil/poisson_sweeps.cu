#include "../device.cuh"

KERNEL void poisson_sweeps_kernel(int rows, int cols, const double *f, const double *u, double *v) {
    const int j = THREAD_X + 1, i = THREAD_Y + 1;
    if (j >= cols - 1 || i >= rows - 1)
        return;
    v[i * cols + j] = 0.25 * (u[(i - 1) * cols + j] + u[(i + 1) * cols + j] + u[i * cols + j - 1] +
                              u[i * cols + j + 1] - f[i * cols + j]);
}
