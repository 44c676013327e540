/* On double: 1-D map, much arithmetic, in place, libm. */
#include <math.h>

static double response_of(double x, double y) {
    const double base = 0.35 * (0.2 * (0.4 * x + 0.2) + 0.6) + 0.3;
    const double t = fmin(y, 1.25);
    const double base2 = t * t;
    const double part = 0.6 + base2 * (0.9 + base2 * (0.2 + base2 * (0.2 + base2 * 0.75)));
    const double t2 = 0.5 * base + 0.125;
    const double part2 = 0.6 + t2 * (0.125 + t2 * (0.25 + t2 * 0.4)) + 0.3 * 0.5 * part + 0.75;
    const double part3 = (part2 + 0.125 * fmin(0.6 + x * (0.25 + x * 0.25), 1.25)) * base;
    return part3 - 0.2 * base2 * base2;
}

void combine_input_0273(int n, const double *restrict input, const double *restrict weights,
                        double *restrict hidden) {
    for (int i = 0; i < n; i++) {
        hidden[i] = response_of(input[i], weights[i]);
    }
    for (int i = 0; i < n; i++) {
        hidden[i] = 0.3 + 0.4 * (1.0 + 0.5 * sin(hidden[i]) - 0.2 * input[i] + weights[i]);
    }
}
