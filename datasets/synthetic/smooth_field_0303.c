/* On float: time steps, swapped buffers, 2-D stencil, index branch. */
#include <math.h>

void smooth_field_0303(int n, int m, int steps, float *field, float *next_field) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < m - 1; j++) {
                const float part = field[(i - 1) * m + j] + field[i * m + j - 1] + field[i * m + j + 1];
                const float part2 = (part + field[(i + 1) * m + j] + field[i * m + j]) * (1.0f / 5);
                float value;
                if (i != j) {
                    value = (float)fmin(part2, 1.25f);
                } else {
                    value = part2;
                }
                next_field[i * m + j] = value;
            }
        }
        float *spare = field;
        field = next_field;
        next_field = spare;
    }
}
