#include "../device.cuh"

KERNEL void biquad_channels_kernel(int channels, int samples, const float *in, float *out) {
    const int c = THREAD_X;
    if (c >= channels)
        return;
    float z1 = 0.0f, z2 = 0.0f;
    for (int t = 0; t < samples; t++) {
        const float x = in[c * samples + t], y = 0.0675f * x + z1;
        z1 = 0.135f * x + 1.143f * y + z2;
        z2 = 0.0675f * x - 0.4128f * y;
        out[c * samples + t] = y;
    }
}
