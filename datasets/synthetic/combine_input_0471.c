/* On double: 1-D map, grid sum, outer product, 1-D gather. */
#include <stdint.h>

void combine_input_0471(int n, double alpha, const double *input, const double *weights,
                        const double *hidden, const int *where, double *bias, double *output) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            total += input[i] + weights[j] + hidden[j];
        }
    }
    const double overall = total / ((double)n * n);
    for (int i = 0; i < n; i++) {
        const int from = where[i];
        bias[i] = input[from] * overall;
    }
    for (int i = 0; i < n; i++) {
        output[i] = alpha * bias[i];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_input_0471_setup(int n, double alpha, double *input, double *weights, double *hidden,
                              int *where, double *bias, double *output) {
    (void)alpha, (void)input, (void)weights, (void)hidden, (void)bias, (void)output;
    for (int i = 0; i < n; i++)
        where[i] = scramble(i, 4) % n;
}
