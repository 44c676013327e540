#include "../device.cuh"

KERNEL void heat_rod_step(int n, double rate, const double *u, double *next) {
    const int i = THREAD_X + 1;
    if (i >= n - 1)
        return;
    next[i] = u[i] + rate * (u[i - 1] - 2.0 * u[i] + u[i + 1]);
}

KERNEL void heat_rod_copy(int n, const double *next, double *u) {
    const int i = THREAD_X + 1;
    if (i >= n - 1)
        return;
    u[i] = next[i];
}
