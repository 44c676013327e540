/* On double: short outer loop, 3-D map, grid sum, division, transposed access. */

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
