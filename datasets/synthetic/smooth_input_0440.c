/* On double: 2-D stencil. */
#include <stdint.h>

void smooth_input_0440(int n, const double *restrict input, double *restrict weights) {
    for (int i = 1; i < n; i++) {
        for (int j = 1; j < n; j++) {
            const int at = i * n + j;
            const double part = input[(i - 1) * n + j - 1] + input[(i - 1) * n + j] + input[i * n + j - 1];
            weights[at] = (part + input[at]) * (1.0 / 4);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_input_0440_setup(int n, double *input, double *weights) {
    for (int i = 0; i < n * n; i++)
        input[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        weights[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
