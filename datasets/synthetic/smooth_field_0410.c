/* On double: time steps, 2-D stencil, libm, 2-D map, transposed access. */
#include <math.h>
#include <stdint.h>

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

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_field_0410_setup(int n, int steps, double *field, double *charge, double *potential) {
    (void)steps;
    for (int i = 0; i < n * n; i++)
        field[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        charge[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        potential[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
