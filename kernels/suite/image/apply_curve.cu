#include "../device.cuh"

KERNEL void apply_curve_kernel(int n, const unsigned char *curve, const unsigned char *in,
                               unsigned char *out) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    out[i] = curve[in[i]];
}
