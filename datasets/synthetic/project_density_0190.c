/* On double: 2-D fold, matrix product, data branch, square root. */
#include <math.h>
#include <stdint.h>

void project_density_0190(int n, const double *density, double *pressure, const double *flux) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                if (density[i * n + k] > 1.1) {
                    const double t = flux[k * n + j];
                    pressure[i * n + j] += sqrt(1.0 + density[i * n + k] * t * t);
                }
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_density_0190_setup(int n, double *density, double *pressure, double *flux) {
    for (int i = 0; i < n * n; i++)
        density[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        pressure[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        flux[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
