/* On double: short outer loop, 3-D map, grid sum, division, transposed access. */
#include <stdint.h>

void combine_density_0008(int channels, int n, const double *density, const double *pressure,
                          const double *flux, const double *energy, const double *velocity,
                          const double *viscosity, double *heat, double *stress) {
    double total = 0;
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                const int at = (i * n + j) * n + k;
                const double gap = density[at] + pressure[at] - flux[at];
                total += gap * gap / energy[i * n + k];
            }
        }
    }
    const double overall = total / ((double)channels * n * n);
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                const int at = (i * n + j) * n + k;
                heat[at] = density[at] * velocity[k] + viscosity[at] + overall;
            }
        }
    }
    for (int i = 0; i < channels; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                const int at = (i * n + k) * n + j;
                stress[(i * n + j) * n + k] = heat[at] + energy[i * n + k];
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_density_0008_setup(int channels, int n, double *density, double *pressure, double *flux,
                                double *energy, double *velocity, double *viscosity, double *heat,
                                double *stress) {
    (void)energy, (void)velocity;
    for (int i = 0; i < channels * n * n; i++)
        density[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < channels * n * n; i++)
        pressure[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < channels * n * n; i++)
        flux[i] = 0.5 + scramble(i, 12) / 4294967296.0;
    for (int i = 0; i < channels * n * n; i++)
        viscosity[i] = 0.5 + scramble(i, 15) / 4294967296.0;
    for (int i = 0; i < channels * n * n; i++)
        heat[i] = 0.5 + scramble(i, 16) / 4294967296.0;
    for (int i = 0; i < channels * n * n; i++)
        stress[i] = 0.5 + scramble(i, 17) / 4294967296.0;
}
