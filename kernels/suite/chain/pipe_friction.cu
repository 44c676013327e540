#include "../device.cuh"

KERNEL void pipe_friction_kernel(int pipes, int rounds, const float *reynolds, const float *roughness,
                                 float *friction) {
    const int p = THREAD_X;
    if (p >= pipes)
        return;
    float x = 7.0f;
    for (int r = 0; r < rounds; r++)
        x = -0.868589f * logf(roughness[p] / 3.7f + 2.51f * x / reynolds[p]);
    friction[p] = 1.0f / (x * x);
}
