/* On float: 2-D fold, inner maximum. */
#include <math.h>

void project_samples_0366(int ni, int nj, float alpha, const float *restrict samples,
                          const float *restrict response, const float *restrict spectrum,
                          float *restrict envelope) {
    for (int i = 0; i < ni; i++) {
        float best = 0;
        for (int j = 0; j < nj; j++) {
            const float candidate = samples[i * nj + j] * response[i * nj + j];
            if (candidate > best)
                best = candidate;
        }
        envelope[i] = alpha * fabsf(best - spectrum[i]);
    }
}
