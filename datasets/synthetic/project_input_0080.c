/* On double: 2-D fold, matrix product, data branch. */
#include <stdint.h>

void project_input_0080(int n, const double *input, double *weights) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++) {
                sum += input[i * n + k] * input[k * n + j];
            }
            double value;
            if (input[i * n + j] > 1.0) {
                const double t = sum / n;
                value = t * (t + 0.6);
            } else {
                value = sum / n;
            }
            weights[i * n + j] += value;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_input_0080_setup(int n, double *input, double *weights) {
    for (int i = 0; i < n * n; i++)
        input[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        weights[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
