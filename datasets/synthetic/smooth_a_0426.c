/* On double: time steps, 2-D stencil, clamped edges, data branch, libm. */
#include <math.h>
#include <stdint.h>

static double shape(double x, double y) {
    const double t = 0.125 * y + 0.35;
    return log(1.0 + exp(-x)) * t * t;
}

static double response_of(double x) {
    return x * x * (0.75 * (0.2 * x + 0.75) + 0.9);
}

void smooth_a_0426(int rows, int cols, int steps, double *a, const double *b, const uint8_t *active,
                   double *c) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                const int i_before = i > 0 ? i - 1 : i;
                const int i_after = i < rows - 1 ? i + 1 : i;
                const int j_before = j > 0 ? j - 1 : j;
                const int j_after = j < cols - 1 ? j + 1 : j;
                const double part = a[i_before * cols + j] + a[i * cols + j_before] + a[i * cols + j_after];
                const double around = part + a[i_after * cols + j];
                const double here = a[i * cols + j];
                double value;
                if (active[i * cols + j]) {
                    const double part2 = shape(here + 0.2 * (around - 4.0 * here), b[i * cols + j]);
                    value = part2;
                } else {
                    value = response_of(here + 0.2 * (around - 4.0 * here));
                }
                c[i * cols + j] = 0.5 + 0.15 * value;
            }
        }
        for (int i = 1; i < rows - 1; i++) {
            for (int j = 1; j < cols - 1; j++) {
                const int at = i * cols + j;
                const double part = c[(i - 1) * cols + j - 1] + c[(i - 1) * cols + j] + c[(i - 1) * cols + j + 1];
                const double part2 = part + c[i * cols + j - 1] + c[i * cols + j + 1] + c[(i + 1) * cols + j - 1];
                const double part3 = part2 + c[(i + 1) * cols + j] + c[(i + 1) * cols + j + 1];
                a[at] = (part3 + c[at]) / 9.0;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_a_0426_setup(int rows, int cols, int steps, double *a, double *b, uint8_t *active, double *c) {
    (void)steps, (void)a, (void)b, (void)c;
    for (int i = 0; i < rows * cols; i++)
        active[i] = scramble(i / 128, 0) % 100 < 50;
}
