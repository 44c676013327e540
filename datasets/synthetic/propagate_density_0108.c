/* On double: 1-D sparse rows, inner maximum. */
#include <stdint.h>

void propagate_density_0108(int n, const double *density, const int *start, const int *column,
                            const double *pressure, double *flux) {
    for (int i = 0; i < n; i++) {
        double best = 0;
        /* gpuworth: trips=16 */
        for (int k = start[i]; k < start[i + 1]; k++) {
            const double candidate = density[column[k]] * pressure[k];
            if (candidate > best)
                best = candidate;
        }
        flux[i] = best;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_density_0108_setup(int n, double *density, int *start, int *column, double *pressure,
                                  double *flux) {
    (void)density, (void)pressure, (void)flux;
    for (int i = 0; i < n + 1; i++)
        start[i] = 16 * i + (i % n ? scramble(i, 2) % 8 : 0);
    for (int i = 0; i < 16 * n; i++)
        column[i] = scramble(i, 3) % n;
}
