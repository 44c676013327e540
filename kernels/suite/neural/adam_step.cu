#include "../device.cuh"

KERNEL void adam_step_kernel(int n, float rate, const float *gradient, float *momentum, float *energy,
                             float *weight) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    momentum[i] = 0.9f * momentum[i] + 0.1f * gradient[i];
    energy[i] = 0.999f * energy[i] + 0.001f * gradient[i] * gradient[i];
    weight[i] -= rate * momentum[i] / (sqrtf(energy[i]) + 1e-8f);
}
