/* On double: 1-D sparse rows, division, 1-D map. */
#include <stdint.h>

void propagate_rain_0352(int n, const double *restrict rain, const int *restrict start,
                         const int *restrict column, const double *restrict soil, double *restrict runoff,
                         const double *restrict slope, double *restrict moisture) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        /* gpuworth: trips=16 */
        for (int k = start[i]; k < start[i + 1]; k++) {
            const double t = soil[k];
            const double base = rain[column[k]];
            const double gap = 0.75 * base + 0.2 - (0.4 * t * (t + 0.75) + 0.125);
            sum += gap * gap / (0.35 * base + 0.4);
        }
        runoff[i] = sum;
    }
    for (int i = 0; i < n; i++) {
        moisture[i] += runoff[i] + slope[i];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_rain_0352_setup(int n, double *rain, int *start, int *column, double *soil, double *runoff,
                               double *slope, double *moisture) {
    (void)rain, (void)soil, (void)runoff, (void)slope, (void)moisture;
    for (int i = 0; i < n + 1; i++)
        start[i] = 16 * i + (i % n ? scramble(i, 2) % 8 : 0);
    for (int i = 0; i < 16 * n; i++)
        column[i] = scramble(i, 3) % n;
}
