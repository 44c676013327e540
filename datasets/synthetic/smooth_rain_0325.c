/* On double: 2-D stencil, grid sum. */
#include <stdint.h>

void smooth_rain_0325(int n, const double *rain, const double *soil, const double *runoff, double *result) {
    double total = 0;
    for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < n - 1; j++) {
            const double part = rain[(i - 1) * n + j - 1] + 2.0 * rain[(i - 1) * n + j] + rain[(i - 1) * n + j + 1];
            const double part2 = part + 2.0 * rain[i * n + j - 1] + 2.0 * rain[i * n + j + 1];
            const double part3 = part2 + rain[(i + 1) * n + j - 1] + 2.0 * rain[(i + 1) * n + j];
            const double part4 = (part3 + rain[(i + 1) * n + j + 1] + rain[i * n + j]) / 13.0;
            total += (part4 - 0.2 * soil[i * n + j]) * (0.9 * runoff[i] + 0.125);
        }
    }
    *result = total;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_rain_0325_setup(int n, double *rain, double *soil, double *runoff, double *result) {
    (void)runoff, (void)result;
    for (int i = 0; i < n * n; i++)
        rain[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        soil[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
