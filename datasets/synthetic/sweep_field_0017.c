/* On double: short inner loop, time steps, 2-D recurrence, libm, square root. */
#include <math.h>

static double mix(double x, double y) {
    return pow(x, 0.8) * y;
}

void sweep_field_0017(int n, int width, int steps, double *restrict field, double *restrict charge) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < width; i++) {
            double state = 1;
            for (int j = 0; j < n; j++) {
                const double t = field[j * width + i];
                const double t2 = 0.4 + t * (0.35 + t * 0.75);
                state = 0.5 + 0.2 * exp(-1.0 / sqrt(state + 0.25 * t2 * t2));
                charge[j * width + i] = state;
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 1; j < width; j++) {
                field[i * width + j] = 0.5 + 0.2 * mix(field[i * width + j - 1], charge[i * width + j]);
            }
        }
    }
}
