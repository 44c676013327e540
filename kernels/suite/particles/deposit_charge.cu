#include "../device.cuh"

KERNEL void deposit_charge_kernel(int n, int side, const float *x, const float *y, const float *charge,
                                  float *mesh) {
    const int p = THREAD_X;
    if (p >= n)
        return;
    const int ix = (int)x[p], iy = (int)y[p], at = iy * side + ix;
    const float fx = x[p] - (float)ix, fy = y[p] - (float)iy, q = charge[p];
    atomicAdd(&mesh[at], q * (1.0f - fx) * (1.0f - fy));
    atomicAdd(&mesh[at + 1], q * fx * (1.0f - fy));
    atomicAdd(&mesh[at + side], q * (1.0f - fx) * fy);
    atomicAdd(&mesh[at + side + 1], q * fx * fy);
}
