/* On float: array of structs, 2-D map, in place, index branch, triangular loop, histogram, grid sum. */
#include <math.h>
#include <stdint.h>

#define BINS 4096

typedef struct {
    float x, y;
} Particle;

double combine_input_0357(int n, Particle *input, const float *weights, const float *hidden,
                          const float *bias, const int *where, double *histogram, float *output,
                          const float *scales, const float *gradient, float *moment) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const int at = i * n + j;
            const float x = input[at].x;
            const float y = input[at].y;
            const float this_weights = weights[i];
            float value;
            if (j > 0 && j < n - 1) {
                value = (0.2f + x * (0.25f + x * 0.9f) - 0.2f * y) * this_weights;
            } else {
                value = 0.35f * x + 0.35f;
            }
            input[at].x = 0.5f + 0.2f * value;
            input[at].y = 0.1f + 0.4f * (y + this_weights);
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = i; j < n; j++) {
            const int at = i * n + j;
            const float x = input[at].x;
            const float y = input[at].y;
            const float this_hidden = hidden[i];
            const float this_bias = bias[j];
            histogram[where[at] & (BINS - 1)] += (x + y) * this_hidden * this_bias;
            output[at] = y * this_hidden;
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const float part = fabsf(input[i * n + j].x + 0.125f * input[i * n + j].y - scales[i]);
            moment[i * n + j] = part * gradient[i * n + j];
        }
    }
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
            total += moment[j * n + i] * weights[j];
        }
    }
    return total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_input_0357_setup(int n, Particle *input, float *weights, float *hidden, float *bias,
                              int *where, double *histogram, float *output, float *scales, float *gradient,
                              float *moment) {
    (void)input, (void)weights, (void)hidden, (void)bias, (void)histogram, (void)output, (void)scales,
    (void)gradient, (void)moment;
    for (int i = 0; i < n * n; i++)
        where[i] = scramble(i, 5) % BINS;
}
