#include "../device.cuh"

KERNEL void byte_histogram_clear(int *counts) {
    const int bin = THREAD_X;
    if (bin >= 256)
        return;
    counts[bin] = 0;
}

KERNEL void byte_histogram_count(int n, const unsigned char *bytes, int *counts) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    atomicAdd(&counts[bytes[i]], 1);
}
