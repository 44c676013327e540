/* On float: short inner loop, 2-D row normalisation, division, 2-D map, upsampling, nearby indices. */
#include <stdint.h>

#define WIDTH 9

void rescale_input_0063(int n, float alpha, const float *input, float *weights, const float *hidden,
                        const float *bias, const float *output, const int *where, float *sums,
                        float *scales, float *gradient) {
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int j = 0; j < WIDTH; j++) {
            sum += input[i * WIDTH + j];
        }
        const float mean = sum / WIDTH;
        for (int j = 0; j < WIDTH; j++) {
            weights[i * WIDTH + j] = input[i * WIDTH + j] / (1.0f + mean);
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < WIDTH; j++) {
            const float this_weights = weights[i * WIDTH + j];
            const float this_input = input[i * WIDTH + j];
            const float this_hidden = hidden[(i / 2) * WIDTH + j / 2];
            const float this_bias = bias[i * WIDTH + j];
            const float this_output = output[j];
            const float part = this_weights + 0.25f * this_input + 0.5f * this_hidden + this_bias;
            sums[where[i] * WIDTH + j] += alpha * (part - 0.2f * this_output);
            scales[i * WIDTH + j] = this_input * this_hidden;
            gradient[i * WIDTH + j] = this_hidden + this_bias;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void rescale_input_0063_setup(int n, float alpha, float *input, float *weights, float *hidden, float *bias,
                              float *output, int *where, float *sums, float *scales, float *gradient) {
    (void)alpha, (void)input, (void)weights, (void)hidden, (void)bias, (void)output, (void)sums,
    (void)scales, (void)gradient;
    for (int i = 0; i < n; i++)
        where[i] = (i + scramble(i, 6) % 3) % n;
}
