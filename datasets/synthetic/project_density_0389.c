/* On double: 2-D fold, libm, division. */
#include <math.h>
#include <stdint.h>

void project_density_0389(int n, const double *density, double *pressure, const double *flux) {
    for (int i = 0; i < n; i++) {
        pressure[i] = 0;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const double base = density[j * n + i];
            const double part = log(1.0 + (1.0 + 0.5 * sin(base)) * exp(-flux[j * n + i]));
            pressure[j] += part / base;
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_density_0389_setup(int n, double *density, double *pressure, double *flux) {
    (void)pressure;
    for (int i = 0; i < n * n; i++)
        density[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        flux[i] = 0.5 + scramble(i, 12) / 4294967296.0;
}
