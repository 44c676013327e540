/* On double: 3-D map, grid sum, triangular loop, transposed access, libm, 3-D fold. */
#include <math.h>
#include <stdint.h>

void combine_input_0369(int n, double alpha, const double *input, const double *weights,
                        const double *hidden, const double *bias, double *output, const double *scales) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
            for (int k = 0; k < n; k++) {
                const int at = (i * n + k) * n + j;
                const double t = input[at];
                const double part = 1.0 + 0.5 * cos(t * t + weights[i * n + k]) + hidden[(i * n + j) * n + k];
                total += alpha * (part + bias[at]);
            }
        }
    }
    const double overall = total / ((double)n * n * n);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            output[i * n + j] = 0;
        }
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                const double part = input[(j * n + i) * n + k] * scales[(j * n + i) * n + k] + 0.2 * overall;
                output[i * n + k] += part;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_input_0369_setup(int n, double alpha, double *input, double *weights, double *hidden,
                              double *bias, double *output, double *scales) {
    (void)alpha;
    for (int i = 0; i < n * n * n; i++)
        input[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        weights[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        hidden[i] = 0.5 + scramble(i, 12) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        bias[i] = 0.5 + scramble(i, 13) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        output[i] = 0.5 + scramble(i, 14) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        scales[i] = 0.5 + scramble(i, 15) / 4294967296.0;
}
