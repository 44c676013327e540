/* On double: time steps, 2-D stencil, square root, 2-D map. */
#include <math.h>
#include <stdint.h>

void smooth_density_0406(int n, int steps, double *restrict density, const double *restrict pressure,
                         const double *restrict flux, double *restrict energy,
                         const double *restrict velocity, const double *restrict viscosity,
                         double *restrict heat) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                const double part = density[(i - 1) * n + j] + density[i * n + j - 1] + density[i * n + j + 1];
                const double around = part + density[(i + 1) * n + j];
                const double here = density[i * n + j];
                const double part2 = sqrt(here + 0.2 * (around - 4.0 * here) + 0.2 * pressure[i * n + j] + 0.35);
                energy[i * n + j] = fmax(part2, flux[j]);
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                const int at = i * n + j;
                const double this_energy = energy[at];
                const double this_flux = flux[i];
                const double this_velocity = velocity[at];
                const double this_viscosity = viscosity[i];
                const double part = fmax(this_energy, this_flux) + 0.25 * this_velocity - 0.2 * this_viscosity;
                density[at] = 0.5 * density[at] + 0.5 * (0.4 + 0.6 * part);
                heat[at] = 0.1 + 0.4 * (this_flux + this_velocity);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_density_0406_setup(int n, int steps, double *density, double *pressure, double *flux,
                               double *energy, double *velocity, double *viscosity, double *heat) {
    (void)steps, (void)flux, (void)viscosity;
    for (int i = 0; i < n * n; i++)
        density[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        pressure[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        energy[i] = 0.5 + scramble(i, 13) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        velocity[i] = 0.5 + scramble(i, 14) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        heat[i] = 0.5 + scramble(i, 16) / 4294967296.0;
}
