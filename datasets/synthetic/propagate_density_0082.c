/* On double: time steps, swapped buffers, 1-D sparse rows. */
#include <math.h>
#include <stdint.h>

void propagate_density_0082(int n, int steps, double *density, double *next_density, const int *start,
                            const int *column, const double *pressure, const double *flux) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            double sum = 0;
            /* gpuworth: trips=12 */
            for (int k = start[i]; k < start[i + 1]; k++) {
                sum += fabs(density[column[k]] - pressure[k]);
            }
            next_density[i] = 0.5 + 0.3 * sum / 12.0 * flux[i];
        }
        double *spare = density;
        density = next_density;
        next_density = spare;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_density_0082_setup(int n, int steps, double *density, double *next_density, int *start,
                                  int *column, double *pressure, double *flux) {
    (void)steps, (void)density, (void)next_density, (void)pressure, (void)flux;
    for (int i = 0; i < n + 1; i++)
        start[i] = 12 * i + (i % n ? scramble(i, 3) % 6 : 0);
    for (int i = 0; i < 12 * n; i++)
        column[i] = scramble(i, 4) % n;
}
