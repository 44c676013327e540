/* On float: 1-D sparse rows, grid sum, nearby indices, index branch, libm. */
#include <math.h>
#include <stdint.h>

void propagate_rain_0254(int n, const float *restrict rain, const int *restrict start,
                         const int *restrict column, const float *restrict soil, double *restrict result) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        float sum = 0;
        /* gpuworth: trips=6 */
        for (int k = start[i]; k < start[i + 1]; k++) {
            if (i < n / 2) {
                sum += rain[column[k]] + soil[k];
            }
        }
        total += 1.0f / (1.0f + (float)exp(-0.25f * sum / 6.0f));
    }
    *result = total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_rain_0254_setup(int n, float *rain, int *start, int *column, float *soil, double *result) {
    (void)rain, (void)soil, (void)result;
    for (int i = 0; i < n + 1; i++)
        start[i] = 6 * i + (i % n ? scramble(i, 2) % 3 : 0);
    for (int i = 0; i < 6 * n; i++)
        column[i] = (i / 6 + scramble(i, 3) % 16) % n;
}
