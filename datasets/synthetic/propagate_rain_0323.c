/* On double: 1-D sparse rows, nearby indices, conversion, 1-D map, in place. */
#include <stdint.h>

void propagate_rain_0323(int n, double alpha, const double *rain, const int *start, const int *column,
                         const double *soil, const uint8_t *raw, double *runoff, const double *slope,
                         double *moisture) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        /* gpuworth: trips=4 */
        for (int k = start[i]; k < start[i + 1]; k++) {
            sum += rain[column[k]] - 0.2 * soil[k];
        }
        runoff[i] = sum + 0.004 * (double)raw[i];
    }
    for (int i = 0; i < n; i++) {
        runoff[i] = 0.5 + 0.05 * (runoff[i] + slope[i]);
    }
    for (int i = 0; i < n; i++) {
        moisture[i] = alpha * runoff[i];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_rain_0323_setup(int n, double alpha, double *rain, int *start, int *column, double *soil,
                               uint8_t *raw, double *runoff, double *slope, double *moisture) {
    (void)alpha, (void)rain, (void)soil, (void)runoff, (void)slope, (void)moisture;
    for (int i = 0; i < n + 1; i++)
        start[i] = 4 * i + (i % n ? scramble(i, 2) % 2 : 0);
    for (int i = 0; i < 4 * n; i++)
        column[i] = (i / 4 + scramble(i, 3) % 512) % n;
    for (int i = 0; i < n; i++)
        raw[i] = scramble(i, 5) % 256;
}
