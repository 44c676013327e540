#include "../device.cuh"

KERNEL void weighted_bins_kernel(int n, int bins, const double *value, const double *weight, double *total) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    const int bin = (int)(value[i] * bins);
    atomicAdd(&total[bin], weight[i]);
}
