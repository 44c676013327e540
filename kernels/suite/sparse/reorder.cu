#include "../device.cuh"

KERNEL void reorder_kernel(int n, const int *order, const double *in, double *out) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    out[i] = in[order[i]];
}
