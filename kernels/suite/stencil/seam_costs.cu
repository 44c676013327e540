#include "../device.cuh"

static __device__ int cheaper(int a, int b) {
    return a < b ? a : b;
}

KERNEL void seam_costs_kernel(int i, int cols, const int *energy, int *cost) {
    const int j = THREAD_X + 1;
    if (j >= cols - 1)
        return;
    const int *above = &cost[(i - 1) * cols];
    cost[i * cols + j] = energy[i * cols + j] + cheaper(above[j], cheaper(above[j - 1], above[j + 1]));
}
