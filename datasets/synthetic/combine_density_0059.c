/* On double: 2-D map, grid sum. */
#include <stdint.h>

void combine_density_0059(int n, const double *density, const double *pressure, double *flux) {
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            total += density[i * n + j];
        }
    }
    const double overall = total / ((double)n * n);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            flux[i * n + j] = density[i * n + j] + 0.6 * pressure[j] + overall;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_density_0059_setup(int n, double *density, double *pressure, double *flux) {
    (void)pressure;
    for (int i = 0; i < n * n; i++)
        density[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        flux[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
