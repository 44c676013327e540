/* On float: time steps, swapped buffers, 1-D stencil. */
#include <math.h>

void smooth_a_0061(int n, int steps, float *a, float *next_a, const float *b) {
    for (int step = 0; step < steps; step++) {
        for (int i = 2; i < n - 2; i++) {
            const float part = (a[i - 2] + a[i - 1] + a[i + 1] + a[i + 2] + a[i]) * (1.0f / 5);
            next_a[i] = fmaxf(part, b[i]);
        }
        float *spare = a;
        a = next_a;
        next_a = spare;
    }
}
