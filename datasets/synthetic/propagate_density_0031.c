/* On double: 1-D sparse rows, inner maximum, nearby indices. */
#include <math.h>
#include <stdint.h>

void propagate_density_0031(int n, const double *restrict density, const int *restrict start,
                            const int *restrict column, double *restrict pressure) {
    for (int i = 0; i < n; i++) {
        double best = 0;
        /* gpuworth: trips=16 */
        for (int k = start[i]; k < start[i + 1]; k++) {
            best = fmax(best, density[column[k]]);
        }
        pressure[i] = best;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_density_0031_setup(int n, double *density, int *start, int *column, double *pressure) {
    (void)density, (void)pressure;
    for (int i = 0; i < n + 1; i++)
        start[i] = 16 * i + (i % n ? scramble(i, 2) % 8 : 0);
    for (int i = 0; i < 16 * n; i++)
        column[i] = (i / 16 + scramble(i, 3) % 512) % n;
}
