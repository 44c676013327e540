/* On double: time steps, 2-D stencil, square root, 2-D map. */
#include <math.h>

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
