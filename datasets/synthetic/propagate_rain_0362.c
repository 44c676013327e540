/* On double: 1-D sparse rows. */
#include <math.h>
#include <stdint.h>

void propagate_rain_0362(int n, const double *rain, const int *start, const int *column, const double *soil,
                         const double *runoff, double *slope) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        /* gpuworth: trips=12 */
        for (int k = start[i]; k < start[i + 1]; k++) {
            const double t = 0.75 * soil[k];
            sum += rain[column[k]] * fmin(0.6 + t * (0.2 + t * 0.75), 1.25);
        }
        slope[i] = 0.9 * slope[i] + 0.1 * (sum + runoff[i]);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_rain_0362_setup(int n, double *rain, int *start, int *column, double *soil, double *runoff,
                               double *slope) {
    (void)rain, (void)soil, (void)runoff, (void)slope;
    for (int i = 0; i < n + 1; i++)
        start[i] = 12 * i + (i % n ? scramble(i, 2) % 6 : 0);
    for (int i = 0; i < 12 * n; i++)
        column[i] = scramble(i, 3) % n;
}
