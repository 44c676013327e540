/* Scales each token's vector to unit root mean square, then by a learned gain. */
#include <math.h>

void rms_normalise(int tokens, int width, const float *restrict gain, const float *restrict in,
                   float *restrict out) {
#pragma omp parallel for
    for (int t = 0; t < tokens; t++) {
        const float *x = in + t * width;
        float squares = 0.0f;
        for (int i = 0; i < width; i++)
            squares += x[i] * x[i];
        const float scale = 1.0f / sqrtf(squares / (float)width + 1e-6f);
        for (int i = 0; i < width; i++)
            out[t * width + i] = x[i] * scale * gain[i];
    }
}
