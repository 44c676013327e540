/* On double: 3-D row normalisation, division, 3-D map. */
#include <stdint.h>

void rescale_input_0339(int n, const double *restrict input, double *restrict weights,
                        const double *restrict hidden, double *restrict bias) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++) {
                sum += 0.75 * input[(k * n + i) * n + j] + 0.5;
            }
            const double mean = sum / n;
            for (int k = 0; k < n; k++) {
                const double t = input[(k * n + i) * n + j];
                weights[(k * n + i) * n + j] = t * t / (1.0 + mean);
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                const int at = (i * n + j) * n + k;
                bias[at] = weights[at] + 0.3 * hidden[j];
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void rescale_input_0339_setup(int n, double *input, double *weights, double *hidden, double *bias) {
    (void)hidden;
    for (int i = 0; i < n * n * n; i++)
        input[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        weights[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        bias[i] = 0.5 + scramble(i, 13) / 4294967296.0;
}
