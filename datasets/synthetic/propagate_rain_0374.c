/* On double: time steps, 1-D sparse rows, division, libm, upsampling. */
#include <math.h>
#include <stdint.h>

void propagate_rain_0374(int n, int steps, double *rain, const int *start, const int *column,
                         const double *soil, const double *runoff, double *slope, const int *start2,
                         const int *column2, const double *moisture) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            double sum = 0;
            /* gpuworth: trips=16 */
            for (int k = start[i]; k < start[i + 1]; k++) {
                sum += rain[column[k]] * soil[k];
            }
            const double t = runoff[i];
            slope[i] = 0.5 + 0.2 * sum / 16.0 / (0.6 + t * (0.9 + t * (0.2 + t * (0.4 + t * 0.9))));
        }
        for (int i = 0; i < n; i++) {
            double sum = 0;
            /* gpuworth: trips=12 */
            for (int k = start2[i]; k < start2[i + 1]; k++) {
                sum += exp(-slope[column2[k]] * moisture[k]);
            }
            rain[i] = 0.9 * rain[i] + 0.1 * (0.4 + 0.3 * (sum / 12.0 + 0.9 * runoff[i / 2]));
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_rain_0374_setup(int n, int steps, double *rain, int *start, int *column, double *soil,
                               double *runoff, double *slope, int *start2, int *column2, double *moisture) {
    (void)steps, (void)rain, (void)soil, (void)runoff, (void)slope, (void)moisture;
    for (int i = 0; i < n + 1; i++)
        start[i] = 16 * i + (i % n ? scramble(i, 2) % 16 : 0);
    for (int i = 0; i < 16 * n; i++)
        column[i] = scramble(i, 3) % n;
    for (int i = 0; i < n + 1; i++)
        start2[i] = 12 * i + (i % n ? scramble(i, 7) % 6 : 0);
    for (int i = 0; i < 12 * n; i++)
        column2[i] = scramble(i, 8) % n;
}
