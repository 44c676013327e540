#include "../device.cuh"

KERNEL void edge_flux_kernel(int edges, const int *left, const int *right, const float *speed,
                             const float *density, float *change) {
    const int e = THREAD_X;
    if (e >= edges)
        return;
    const int from = left[e], to = right[e];
    const float flux = speed[e] * (speed[e] > 0.0f ? density[from] : density[to]);
    atomicAdd(&change[from], -flux);
    atomicAdd(&change[to], flux);
}
