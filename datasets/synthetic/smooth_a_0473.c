/* On double: time steps, 2-D stencil, index branch, square root. */
#include <math.h>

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
