/* On double: 1-D sparse rows, inner maximum. */
#include <math.h>
#include <stdint.h>

void propagate_rain_0314(int n, const double *rain, const int *start, const int *column, const double *soil,
                         const double *runoff, double *slope) {
    for (int i = 0; i < n; i++) {
        double best = 0;
        /* gpuworth: trips=24 */
        for (int k = start[i]; k < start[i + 1]; k++) {
            best = fmax(best, rain[column[k]] * soil[k]);
        }
        slope[i] = 0.5 * slope[i] + 0.5 * (best + 0.4 * runoff[i]);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_rain_0314_setup(int n, double *rain, int *start, int *column, double *soil, double *runoff,
                               double *slope) {
    (void)rain, (void)soil, (void)runoff, (void)slope;
    for (int i = 0; i < n + 1; i++)
        start[i] = 24 * i + (i % n ? scramble(i, 2) % 12 : 0);
    for (int i = 0; i < 24 * n; i++)
        column[i] = scramble(i, 3) % n;
}
