/* On double: time steps, 2-D stencil, libm, 2-D map, transposed access. */
#include <math.h>

void smooth_field_0410(int n, int steps, double *restrict field, double *restrict charge,
                       const double *restrict potential) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                const double part = field[(i - 1) * n + j] + field[i * n + j - 1] + field[i * n + j + 1];
                const double around = part + field[(i + 1) * n + j];
                const double here = field[i * n + j];
                charge[i * n + j] = 1.0 / (1.0 + exp(-0.3 * (here + 0.2 * (around - 4.0 * here))));
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                field[j * n + i] = 0.1 + 0.4 * (charge[j * n + i] + potential[j * n + i]);
            }
        }
    }
}
