/* On double: time steps, 2-D stencil, 2-D recurrence, square root, much arithmetic. */
#include <math.h>

void smooth_a_0456(int rows, int cols, int steps, double *restrict a, const double *restrict b,
                   double *restrict c) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < rows - 1; i++) {
            for (int j = 1; j < cols - 1; j++) {
                const double part = a[(i - 1) * cols + j] + a[i * cols + j - 1] + a[i * cols + j + 1];
                const double part2 = (part + a[(i + 1) * cols + j] + a[i * cols + j]) * (1.0 / 5);
                const double t = 0.3 * part2 + 0.3;
                const double t2 = 0.3 + t * (0.2 + t * 0.75);
                const double gap = 0.2 * t2 * (t2 + 0.125) - b[i * cols + j];
                c[i * cols + j] = 0.5 + 0.4 * gap * gap;
            }
        }
        for (int i = 0; i < rows; i++) {
            double state = 1;
            for (int j = 0; j < cols; j++) {
                const double t = c[i * cols + j];
                const double part = 0.9 * (0.5 + t * (0.25 + t * (0.4 + t * (0.25 + t * 0.2)))) + 0.5;
                const double t2 = 0.4 + 0.15 * part;
                const double base = state * state;
                const double t3 = fmin(base, 1.25);
                const double part2 = 0.5 * base + 0.4 + 0.125 * (0.35 + t2 * (0.75 + t2 * (0.6 + t2 * 0.75)));
                const double part3 = sqrt(part2 + 0.6 * part + 0.2) * (0.6 + t3 * (0.125 + t3 * (0.125 + t3 * 0.5)));
                state = 0.5 + 0.02 * (part3 + 0.4 * part);
                a[i * cols + j] = state;
            }
        }
    }
}
