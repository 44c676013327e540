/* Friction factors from Colebrook's equation, by fixed-point iteration. */
#include <math.h>

void pipe_friction(int pipes, int rounds, const float *reynolds, const float *roughness, float *friction) {
#pragma omp parallel for
    for (int p = 0; p < pipes; p++) {
        float x = 7.0f;
        for (int r = 0; r < rounds; r++)
            x = -0.868589f * logf(roughness[p] / 3.7f + 2.51f * x / reynolds[p]);
        friction[p] = 1.0f / (x * x);
    }
}
