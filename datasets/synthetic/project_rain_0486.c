/* On double: interleaved data, 1-D fold, matrix times vector, libm, square root, 1-D map, triangular loop. */
#include <math.h>
#include <stdint.h>

#define BINS 256

void project_rain_0486(int n, int m, const double *restrict rain, const double *restrict soil,
                       const double *restrict runoff, double *restrict slope,
                       const double *restrict moisture, const double *restrict wind,
                       const double *restrict snow, const int *restrict where, double *restrict histogram) {
    for (int i = 0; i < m; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            const double part = 1.0 / (1.0 + exp(-sqrt(rain[6 * j] * rain[6 * j + 1]))) + 0.6 * rain[6 * j + 2];
            const double part2 = (part + rain[6 * j + 3]) * rain[6 * j + 4] + rain[6 * j + 5];
            sum += part2 + soil[i * n + j];
        }
        slope[i] = sum + runoff[i];
    }
    for (int i = 0; i < m; i++) {
        for (int j = 0; j <= i; j++) {
            const double part = slope[i] + 0.4 * moisture[j] - 0.2 * wind[i * m + j] - 0.2 * snow[i * m + j];
            histogram[where[i * m + j] & (BINS - 1)] += part;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_rain_0486_setup(int n, int m, double *rain, double *soil, double *runoff, double *slope,
                             double *moisture, double *wind, double *snow, int *where, double *histogram) {
    (void)n, (void)rain, (void)soil, (void)runoff, (void)slope, (void)moisture, (void)histogram;
    for (int i = 0; i < m * m; i++)
        where[i] = scramble(i, 8) % BINS;
    for (int i = 0; i < m * m; i++)
        wind[i] = 0.5 + scramble(i, 15) / 4294967296.0;
    for (int i = 0; i < m * m; i++)
        snow[i] = 0.5 + scramble(i, 16) / 4294967296.0;
}
