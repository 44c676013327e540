/* On double: time steps, 3-D stencil, grid sum, libm, square root, much arithmetic, 3-D map, in place. */
#include <math.h>
#include <stdint.h>

void smooth_input_0024(int n, int steps, double *input, const double *weights, const double *hidden) {
    for (int step = 0; step < steps; step++) {
        double total = 0;
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                for (int k = 1; k < n - 1; k++) {
                    const int at = (i * n + j) * n + k;
                    const double part = input[((i - 1) * n + j) * n + k] + input[(i * n + j - 1) * n + k];
                    const double part2 = part + input[(i * n + j) * n + k - 1] + input[(i * n + j) * n + k + 1];
                    const double part3 = part2 + input[(i * n + j + 1) * n + k] + input[((i + 1) * n + j) * n + k];
                    const double here = input[at];
                    const double base = here + 0.1 * (part3 - 6.0 * here);
                    const double base2 = base * (base + 0.2);
                    const double t = 1.0 / (1.0 + exp(-(0.5 + base * (0.3 + base * 0.2))));
                    const double base3 = 0.125 + t * (0.125 + t * 0.75);
                    const double base4 = 0.5 * (0.6 * base3 + 0.3) + 0.9;
                    const double t2 = log(1.0 + base4);
                    const double t3 = 0.6 * (0.6 * base2 + 0.125) + 0.6;
                    const double t4 = t2 * t2;
                    const double part4 = tanh(sqrt(1.0 / (1.0 + exp(-base3 * (base3 + 0.25))))) + 0.125 * exp(-base2);
                    const double part5 = part4 + 0.5 + t3 * (0.35 + t3 * (0.2 + t3 * (0.75 + t3 * 0.5)));
                    total += (part5 + 0.3 + t4 * (0.125 + t4 * 0.35)) * base4;
                }
            }
        }
        const double overall = total / ((double)n * n * n);
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                for (int k = 0; k < n; k++) {
                    const int at = (i * n + j) * n + k;
                    if (k % 2 != 0) {
                        const double gap = fabs(input[at] - weights[at]) - hidden[at];
                        input[at] = 0.5 + 0.01 * gap * gap / (1.0 + overall);
                    }
                }
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_input_0024_setup(int n, int steps, double *input, double *weights, double *hidden) {
    (void)steps;
    for (int i = 0; i < n * n * n; i++)
        input[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        weights[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < n * n * n; i++)
        hidden[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
