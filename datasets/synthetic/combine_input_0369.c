/* On double: 3-D map, grid sum, triangular loop, transposed access, libm, 3-D fold. */
#include <math.h>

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
