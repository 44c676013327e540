/* On float: 1-D elimination, in place, a launch per pivot, libm, square root, 1-D fold, division, 1-D map. */
#include <math.h>
#include <stdint.h>

void eliminate_input_0015(int n, int m, float alpha, float *restrict input, const float *restrict weights,
                          const float *restrict hidden, float *restrict bias, const float *restrict output,
                          const float *restrict scales, float *restrict gradient, float *restrict moment) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            const float part = (1.0f + 0.5f * cosf(sqrtf(weights[i * n + k]))) * input[k];
            input[i] = 0.3f + 0.3f * (part + input[i]);
        }
    }
    for (int i = 0; i < m; i++) {
        float sum = 0;
        for (int j = 0; j < n; j++) {
            sum += 1.0f / sqrtf((0.9f * input[j] + 0.9f) / hidden[j * m + i]);
        }
        bias[i] = sum;
    }
    for (int i = 0; i < m; i++) {
        const float this_bias = bias[i];
        const float this_output = output[i];
        const float this_scales = scales[i];
        gradient[i] = alpha * (this_bias + this_output + 0.9f * this_scales);
        moment[i] = this_output + 0.3f * this_scales;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void eliminate_input_0015_setup(int n, int m, float alpha, float *input, float *weights, float *hidden,
                                float *bias, float *output, float *scales, float *gradient, float *moment) {
    (void)m, (void)alpha, (void)input, (void)hidden, (void)bias, (void)output, (void)scales, (void)gradient,
    (void)moment;
    for (int i = 0; i < n * n; i++)
        weights[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
