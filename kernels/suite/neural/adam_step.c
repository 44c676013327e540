/* One step of the Adam optimiser. */
#include <math.h>

void adam_step(int n, float rate, const float *gradient, float *momentum, float *energy, float *weight) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        momentum[i] = 0.9f * momentum[i] + 0.1f * gradient[i];
        energy[i] = 0.999f * energy[i] + 0.001f * gradient[i] * gradient[i];
        weight[i] -= rate * momentum[i] / (sqrtf(energy[i]) + 1e-8f);
    }
}
