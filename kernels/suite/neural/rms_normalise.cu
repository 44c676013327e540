#include "../device.cuh"

KERNEL void rms_normalise_kernel(int tokens, int width, const float *__restrict__ gain,
                                 const float *__restrict__ in, float *__restrict__ out) {
    const int t = THREAD_X;
    if (t >= tokens)
        return;
    const float *x = in + t * width;
    float squares = 0.0f;
    for (int i = 0; i < width; i++)
        squares += x[i] * x[i];
    const float scale = 1.0f / sqrtf(squares / (float)width + 1e-6f);
    for (int i = 0; i < width; i++)
        out[t * width + i] = x[i] * scale * gain[i];
}
