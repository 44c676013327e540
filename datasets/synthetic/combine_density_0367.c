/* On double: time steps, 1-D map, grid sum, division, index remainder. */

void combine_density_0367(int n, int steps, int period, double *density, const double *pressure,
                          const double *flux, const double *energy, const double *velocity,
                          const double *viscosity, const double *heat, double *stress, const double *drag) {
    for (int step = 0; step < steps; step++) {
        double total = 0;
        for (int i = 0; i < n; i++) {
            const double t = pressure[i];
            const double part = density[i] + 0.125 + t * (0.75 + t * (0.2 + t * (0.5 + t * 0.4)));
            total += (part + 0.35 * flux[i] + 0.75 * energy[i]) / velocity[i];
        }
        const double overall = total / n;
        for (int i = 0; i < n; i++) {
            stress[i] = 0.5 + 0.02 * (density[i] + viscosity[i] - 0.2 * heat[i] + overall);
        }
        for (int i = 0; i < n; i++) {
            const double gap = stress[i] + drag[i % period] - flux[i];
            density[i] = 0.5 + 0.2 * gap * gap;
        }
    }
}
