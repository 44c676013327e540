/* The tanh form of the Gaussian error linear unit. */
#include <math.h>

void gelu(int n, const float *in, float *out) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        const float x = in[i];
        out[i] = 0.5f * x * (1.0f + tanhf(0.7978846f * (x + 0.044715f * x * x * x)));
    }
}
