/* On double: time steps, 2-D stencil, data branch, libm, grid sum, transposed access. */
#include <math.h>

static double response_of(double x, double y) {
    return 1.0 / (1.0 + exp(-(x - 0.2 * y)));
}

void smooth_input_0053(int n, int m, int steps, double *input, const double *weights, double *hidden,
                       const double *bias, double *output, const double *scales, const double *gradient) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                const int at = i * m + j;
                const double part = input[(i - 1) * m + j] + input[i * m + j - 1] + input[i * m + j + 1];
                const double around = part + input[(i + 1) * m + j];
                const double here = input[at];
                double value;
                if (weights[at] > 1.1) {
                    const double part2 = 1.0 / (1.0 + exp(-(0.9 * (here + 0.2 * (around - 4.0 * here)) + 0.75)));
                    value = part2;
                } else {
                    value = here + 0.2 * (around - 4.0 * here);
                }
                hidden[at] = value;
            }
        }
        for (int i = 2; i < n; i++) {
            for (int j = 2; j < m; j++) {
                const double part = hidden[(i - 2) * m + j] + hidden[(i - 1) * m + j] + hidden[i * m + j - 2];
                const double part2 = (part + hidden[i * m + j - 1] + hidden[i * m + j]) * (1.0 / 5);
                output[i * m + j] = response_of(part2, bias[i]);
            }
        }
        double total = 0;
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                const int at = i * m + j;
                const double part = output[(i - 1) * m + j] + output[i * m + j - 1] + output[i * m + j + 1];
                const double around = part + output[(i + 1) * m + j];
                const double here = output[at];
                total += here + 0.2 * (around - 4.0 * here) + input[at];
            }
        }
        const double overall = total / ((double)n * m);
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                const double part = output[(i - 1) * m + j] + output[i * m + j - 1] + output[i * m + j + 1];
                const double around = part + output[(i + 1) * m + j];
                const double here = output[i * m + j];
                const double part2 = (here + 0.2 * (around - 4.0 * here) + 0.25 * scales[i]) * gradient[j * n + i];
                input[i * m + j] = 0.5 + 0.15 * (part2 + overall);
            }
        }
    }
}
