/* On float: 1-D latency chain. */
#include <math.h>

void refine_input_0048(int n, int passes, const float *input, float *weights) {
    for (int i = 0; i < n; i++) {
        const float this_input = input[i];
        float state = 1;
        for (int pass = 0; pass < passes; pass++) {
            state = 0.5f * (fminf(state, 1.25f) + this_input);
        }
        weights[i] = state;
    }
}
