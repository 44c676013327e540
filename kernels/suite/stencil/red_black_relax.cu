#include "../device.cuh"

KERNEL void red_black_relax_kernel(int n, int colour, double omega, double *u) {
    const int j = THREAD_X + 1, i = THREAD_Y + 1;
    if (j >= n - 1 || i >= n - 1)
        return;
    if ((i + j) % 2 == colour)
        u[i * n + j] +=
            omega * (0.25 * (u[(i - 1) * n + j] + u[(i + 1) * n + j] + u[i * n + j - 1] + u[i * n + j + 1]) -
                     u[i * n + j]);
}
