/* On float: time steps, 2-D fold, triangular loop, matrix product, index branch. */
#include <stdint.h>

void project_input_0157(int n, int m, int steps, float *restrict input, const float *restrict weights,
                        const float *restrict hidden, float *restrict bias) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                float sum = 0;
                for (int k = 0; k <= j; k++) {
                    if (k % 3 != 0) {
                        sum += input[i * m + k] * weights[j * m + k] + hidden[j * m + k];
                    }
                }
                bias[i * m + j] = 0.5f + 0.2f * sum / m;
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                float sum = 0;
                for (int k = j; k < m; k++) {
                    sum += bias[i * m + k] * weights[j * m + k];
                }
                input[i * m + j] = 0.5f * input[i * m + j] + 0.5f * (0.5f + 0.4f * sum / m);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_input_0157_setup(int n, int m, int steps, float *input, float *weights, float *hidden,
                              float *bias) {
    (void)n, (void)steps, (void)input, (void)bias;
    for (int i = 0; i < m * m; i++)
        weights[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < m * m; i++)
        hidden[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
