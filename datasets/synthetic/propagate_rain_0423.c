/* On double: time steps, swapped buffers, 1-D sparse rows. */
#include <stdint.h>

void propagate_rain_0423(int n, int steps, double *rain, double *next_rain, const int *start,
                         const int *column) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            double sum = 0;
            /* gpuworth: trips=4 */
            for (int k = start[i]; k < start[i + 1]; k++) {
                sum += rain[column[k]];
            }
            next_rain[i] = 0.5 + 0.3 * sum / 4.0;
        }
        double *spare = rain;
        rain = next_rain;
        next_rain = spare;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_rain_0423_setup(int n, int steps, double *rain, double *next_rain, int *start, int *column) {
    (void)steps, (void)rain, (void)next_rain;
    for (int i = 0; i < n + 1; i++)
        start[i] = 4 * i + (i % n ? scramble(i, 3) % 4 : 0);
    for (int i = 0; i < 4 * n; i++)
        column[i] = scramble(i, 4) % n;
}
