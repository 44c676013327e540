/* On float: 1-D map, conversion, upsampling. */
#include <stdint.h>

void combine_input_0257(int n, const float *input, const float *weights, const float *hidden,
                        const uint8_t *raw, const float *bias, float *output) {
    for (int i = 0; i < n; i++) {
        const float part = 0.5f * input[i] + 0.2f + 0.4f * weights[i] + hidden[i] + 0.004f * (float)raw[i];
        output[i] += part + 0.5f * bias[i / 2] + 0.3f;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_input_0257_setup(int n, float *input, float *weights, float *hidden, uint8_t *raw, float *bias,
                              float *output) {
    (void)input, (void)weights, (void)hidden, (void)bias, (void)output;
    for (int i = 0; i < n; i++)
        raw[i] = scramble(i, 4) % 256;
}
