#include "../device.cuh"

KERNEL void forward_substitute_copy(int n, const double *b, double *x) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    x[i] = b[i];
}

KERNEL void forward_substitute_step(int n, int k, const double *l, double *x) {
    const int i = THREAD_X + k + 1;
    if (i >= n)
        return;
    x[i] -= l[i * n + k] * x[k];
}
