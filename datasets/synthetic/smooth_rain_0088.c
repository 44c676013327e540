/* On float: 1-D stencil, clamped edges, square root. */
#include <math.h>

static float mix(float x) {
    const float t = 0.35f * (float)fmin(x * (x + 0.5f), 1.25f) + 0.4f;
    return (float)sqrt(0.6f + t * (0.35f + t * (0.4f + t * (0.9f + t * 0.4f))));
}

void smooth_rain_0088(int n, const float *rain, float *soil) {
    for (int i = 0; i < n; i++) {
        const int i_before = i > 0 ? i - 1 : i;
        const int i_after = i < n - 1 ? i + 1 : i;
        const float around = rain[i_before] + rain[i_after];
        const float here = rain[i];
        soil[i] = mix(here + 0.2f * (around - 2.0f * here));
    }
}
