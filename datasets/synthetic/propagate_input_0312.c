/* On double: time steps, 1-D sparse rows, 1-D map. */
#include <stdint.h>

void propagate_input_0312(int n, int steps, double *restrict input, const int *restrict start,
                          const int *restrict column, double *restrict weights, double *restrict hidden,
                          const int *restrict start2, const int *restrict column2,
                          const double *restrict bias, double *restrict output) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            double sum = 0;
            /* gpuworth: trips=32 */
            for (int k = start[i]; k < start[i + 1]; k++) {
                sum += input[column[k]];
            }
            weights[i] = 0.5 + 0.3 * sum / 32.0;
        }
        for (int i = 0; i < n; i++) {
            hidden[i] = weights[i];
        }
        for (int i = 0; i < n; i++) {
            double sum = 0;
            /* gpuworth: trips=24 */
            for (int k = start2[i]; k < start2[i + 1]; k++) {
                sum += hidden[column2[k]] * bias[k];
            }
            output[i] = 0.5 + 0.2 * sum / 24.0;
        }
        for (int i = 0; i < n; i++) {
            input[i] = 0.35 * output[i] + 0.4;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_input_0312_setup(int n, int steps, double *input, int *start, int *column, double *weights,
                                double *hidden, int *start2, int *column2, double *bias, double *output) {
    (void)steps, (void)input, (void)weights, (void)hidden, (void)bias, (void)output;
    for (int i = 0; i < n + 1; i++)
        start[i] = 32 * i + (i % n ? scramble(i, 2) % 16 : 0);
    for (int i = 0; i < 32 * n; i++)
        column[i] = scramble(i, 3) % n;
    for (int i = 0; i < n + 1; i++)
        start2[i] = 24 * i + (i % n ? scramble(i, 6) % 12 : 0);
    for (int i = 0; i < 24 * n; i++)
        column2[i] = scramble(i, 7) % n;
}
