#include "../device.cuh"

static __device__ double integrand(double x) {
    return (1.0 + x) / (1.0 + x * x * x);
}

KERNEL void midpoint_rule_kernel(int n, double width, double *area) {
    const int i = THREAD_X;
    grid_add(area, i < n ? width * integrand((i + 0.5) * width) : 0.0);
}
