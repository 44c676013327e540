#include "../device.cuh"

KERNEL void soft_clip_kernel(int n, float gate, float knee, const float *in, float *out) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    const float level = fabsf(in[i]);
    float shaped = 1.0f;
    if (level < gate)
        shaped = 0.0f;
    else if (level < knee)
        shaped = level;
    else if (level < 2.0f - knee)
        shaped = level - (level - knee) * (level - knee) / (4.0f * (1.0f - knee));
    out[i] = in[i] < 0.0f ? -shaped : shaped;
}
