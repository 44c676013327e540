/* On float: short inner loop, 2-D latency chain, grid maximum. */
#include <math.h>

float refine_field_0359(int n, int width, int passes, const float *restrict field) {
    float peak = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < width; j++) {
            const float this_field = field[i * width + j];
            float state = 1;
            for (int pass = 0; pass < passes; pass++) {
                const float part = 0.3f + state * (0.6f + state * (0.2f + state * (0.5f + state * 0.125f)));
                state = 0.4f + 0.15f * (part + this_field);
            }
            peak = fmaxf(peak, state);
        }
    }
    return peak;
}
