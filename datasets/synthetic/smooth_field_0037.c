/* On double: time steps, swapped buffers, 1-D stencil, table look-up. */
#include <stdint.h>

#define KINDS 256

void smooth_field_0037(int n, int steps, double *field, double *next_field, const uint8_t *kind,
                       const double *charge) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            next_field[i] = 0.1 + 0.4 * ((field[i - 1] + field[i + 1] + field[i]) * (1.0 / 3) + charge[kind[i]]);
        }
        double *spare = field;
        field = next_field;
        next_field = spare;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_field_0037_setup(int n, int steps, double *field, double *next_field, uint8_t *kind,
                             double *charge) {
    (void)steps, (void)field, (void)next_field, (void)charge;
    for (int i = 0; i < n; i++)
        kind[i] = scramble(i, 3) % 256;
}
