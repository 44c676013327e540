/* On double: time steps, 2-D stencil, index branch, square root. */
#include <math.h>
#include <stdint.h>

void smooth_a_0473(int n, int steps, double *restrict a, const double *restrict b, double *restrict c) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                const int at = i * n + j;
                const double part = a[(i - 1) * n + j] + a[i * n + j - 1] + a[i * n + j + 1] + a[(i + 1) * n + j];
                const double here = a[at];
                double value;
                if (j % 2 != 0) {
                    value = sqrt(here + 0.2 * (part - 4.0 * here)) * b[i];
                } else {
                    value = here + 0.2 * (part - 4.0 * here);
                }
                c[at] = 0.3 + 0.6 * value;
            }
        }
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                const double part = c[(i - 1) * n + j] + c[i * n + j - 1] + c[i * n + j + 1] + c[(i + 1) * n + j];
                a[i * n + j] = 0.6 * ((part + c[i * n + j]) / 5.0 + 0.9 * (0.4 * b[i] + 0.2));
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_a_0473_setup(int n, int steps, double *a, double *b, double *c) {
    (void)steps, (void)b;
    for (int i = 0; i < n * n; i++)
        a[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        c[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
