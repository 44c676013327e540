/* On float: 1-D sparse rows. */
#include <math.h>
#include <stdint.h>

void propagate_rain_0362(int n, const float *rain, const int *start, const int *column, const float *soil,
                         const float *runoff, float *slope) {
    for (int i = 0; i < n; i++) {
        float sum = 0;
        /* gpuworth: trips=12 */
        for (int k = start[i]; k < start[i + 1]; k++) {
            const float t = 0.75f * soil[k];
            sum += rain[column[k]] * (float)fmin(0.6f + t * (0.2f + t * 0.75f), 1.25f);
        }
        slope[i] = 0.9f * slope[i] + 0.1f * (sum + runoff[i]);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_rain_0362_setup(int n, float *rain, int *start, int *column, float *soil, float *runoff,
                               float *slope) {
    (void)rain, (void)soil, (void)runoff, (void)slope;
    for (int i = 0; i < n + 1; i++)
        start[i] = 12 * i + (i % n ? scramble(i, 2) % 6 : 0);
    for (int i = 0; i < 12 * n; i++)
        column[i] = scramble(i, 3) % n;
}
