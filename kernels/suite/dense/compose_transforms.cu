#include "../device.cuh"

KERNEL void compose_transforms_kernel(int count, const float *a, const float *b, float *c) {
    const int j = THREAD_X % 4, i = THREAD_X / 4 % 4, t = THREAD_X / 16;
    if (t >= count)
        return;
    float sum = 0.0f;
    for (int k = 0; k < 4; k++)
        sum += a[(t * 4 + i) * 4 + k] * b[(t * 4 + k) * 4 + j];
    c[(t * 4 + i) * 4 + j] = sum;
}
