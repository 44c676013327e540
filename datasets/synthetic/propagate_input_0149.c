/* On float: time steps, 1-D sparse rows, libm. */
#include <math.h>
#include <stdint.h>

void propagate_input_0149(int n, int steps, float *restrict input, const int *restrict start,
                          const int *restrict column, const float *restrict weights, float *restrict hidden,
                          const int *restrict start2, const int *restrict column2,
                          const float *restrict bias) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            float sum = 0;
            /* gpuworth: trips=64 */
            for (int k = start[i]; k < start[i + 1]; k++) {
                sum += input[column[k]] + 0.3f * weights[k];
            }
            hidden[i] = 0.5f + 0.2f * sum / 64.0f;
        }
        for (int i = 0; i < n; i++) {
            float sum = 0;
            /* gpuworth: trips=12 */
            for (int k = start2[i]; k < start2[i + 1]; k++) {
                sum += (float)exp(-hidden[column2[k]]) * bias[k];
            }
            input[i] = 0.95f * input[i] + 0.05f * (0.5f + 0.3f * sum / 12.0f);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_input_0149_setup(int n, int steps, float *input, int *start, int *column, float *weights,
                                float *hidden, int *start2, int *column2, float *bias) {
    (void)steps, (void)input, (void)weights, (void)hidden, (void)bias;
    for (int i = 0; i < n + 1; i++)
        start[i] = 64 * i + (i % n ? scramble(i, 2) % 32 : 0);
    for (int i = 0; i < 64 * n; i++)
        column[i] = scramble(i, 3) % n;
    for (int i = 0; i < n + 1; i++)
        start2[i] = 12 * i + (i % n ? scramble(i, 6) % 12 : 0);
    for (int i = 0; i < 12 * n; i++)
        column2[i] = scramble(i, 7) % n;
}
