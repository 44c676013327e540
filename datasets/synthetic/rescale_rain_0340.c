/* On float: 2-D row normalisation, inner maximum, division. */
#include <math.h>

void rescale_rain_0340(int ni, int nj, const float *rain, const float *soil, float *runoff) {
    for (int i = 0; i < ni; i++) {
        float best = 0;
        for (int j = 0; j < nj; j++) {
            const float candidate = rain[i * nj + j];
            if (candidate > best)
                best = candidate;
        }
        float best2 = 0;
        for (int j = 0; j < nj; j++) {
            const float base = rain[i * nj + j];
            const float part = 0.75f + base * (0.5f + base * (0.6f + base * (0.5f + base * 0.2f)));
            best2 = fmaxf(best2, 0.125f * part + 0.125f * best + 0.3f * base + 0.75f);
        }
        for (int j = 0; j < nj; j++) {
            const float t = soil[j];
            const float part = fmaxf(rain[i * nj + j], t * t) * best / (0.4f * best2 / (1.0f + best2) + 0.25f);
            runoff[i * nj + j] = part;
        }
    }
}
