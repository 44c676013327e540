/* On float: time steps, swapped buffers, 1-D stencil, libm, division. */
#include <math.h>

void smooth_field_0120(int n, int steps, float *field, float *next_field, const float *charge) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            const float around = field[i - 1] + field[i + 1];
            const float here = field[i];
            next_field[i] = 0.4f + 0.4f * erff((here + 0.2f * (around - 2.0f * here)) / charge[i]);
        }
        float *spare = field;
        field = next_field;
        next_field = spare;
    }
}
