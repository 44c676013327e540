/* A noise gate and limiter: silent, linear, bent or clamped, by the sample's level. */
#include <math.h>

void soft_clip(int n, float gate, float knee, const float *in, float *out) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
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
}
