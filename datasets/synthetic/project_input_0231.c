/* On float: 2-D fold, libm, 2-D latency chain. */
#include <math.h>

static float response_of(float x, float y) {
    return erff(x * y);
}

void project_input_0231(int n, int m, int passes, const float *input, float *weights, const float *hidden,
                        const float *bias, float *output) {
    for (int i = 0; i < n; i++) {
        weights[i] = 0;
    }
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++) {
            weights[j] += response_of(input[j * m + i], hidden[i]);
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            const float this_input = input[i * m + j];
            const float this_bias = bias[i * m + j];
            float state = 1;
            for (int pass = 0; pass < passes; pass++) {
                const float part = 0.25f + state * (0.2f + state * (0.6f + state * 0.6f)) - 0.2f * this_input;
                state = 0.5f + 0.1f * part * this_bias;
            }
            output[i * m + j] = state;
        }
    }
}
