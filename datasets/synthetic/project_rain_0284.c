/* On double: time steps, 1-D fold, all pairs, division, triangular loop, matrix times vector. */
#include <stdint.h>

void project_rain_0284(int n, int steps, double *restrict rain, double *restrict soil,
                       double *restrict runoff, double *restrict slope, const double *restrict moisture) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            double sum = 0;
            for (int j = 0; j < n; j++) {
                sum += rain[j] / rain[i];
            }
            soil[i] = 0.5 + 0.1 * sum / n;
        }
        for (int i = 0; i < n; i++) {
            double sum = 0;
            for (int j = i; j < n; j++) {
                sum += soil[j] / soil[i];
            }
            runoff[i] = 0.75 * runoff[i] + 0.25 * (0.5 + 0.15 * sum / n);
        }
        for (int i = 0; i < n; i++) {
            double sum = 0;
            for (int j = 0; j < n; j++) {
                sum += runoff[j] / runoff[i];
            }
            slope[i] = 0.95 * slope[i] + 0.05 * (0.5 + 0.1 * sum / n);
        }
        for (int i = 0; i < n; i++) {
            double sum = 0;
            for (int j = 0; j <= i; j++) {
                sum += slope[j] * moisture[i * n + j];
            }
            rain[i] = 0.5 + 0.4 * sum / n;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_rain_0284_setup(int n, int steps, double *rain, double *soil, double *runoff, double *slope,
                             double *moisture) {
    (void)steps, (void)rain, (void)soil, (void)runoff, (void)slope;
    for (int i = 0; i < n * n; i++)
        moisture[i] = 0.5 + scramble(i, 14) / 4294967296.0;
}
