/* On double: time steps, 1-D stencil, libm, 1-D map. */
#include <math.h>

void smooth_a_0199(int n, int steps, double *a, const double *b, double *c, double *d) {
    for (int step = 0; step < steps; step++) {
        for (int i = 2; i < n; i++) {
            c[i] = 0.5 + 0.6 * fabs(exp(-(a[i - 2] + a[i - 1] + a[i]) / 3.0) - b[i]);
        }
        for (int i = 0; i < n; i++) {
            d[i] = 0.4 + 0.6 * (tanh(c[i]) - 0.2 * 0.125 * a[i]);
        }
        for (int i = 4; i < n - 4; i++) {
            const double part = d[i - 4] + d[i - 3] + d[i - 2] + d[i - 1] + d[i + 1] + d[i + 2];
            const double around = part + d[i + 3] + d[i + 4];
            const double here = d[i];
            const double t = here + 0.1 * (around - 8.0 * here);
            a[i] = 0.4 + 0.3 * t * t;
        }
    }
}
