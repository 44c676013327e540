/* On double: 2-D fold, 1-D fold, matrix times vector, 1-D map. */

void project_density_0461(int n, int m, const double *restrict density, const double *restrict pressure,
                          double *restrict flux, const double *restrict energy,
                          const double *restrict velocity, double *restrict viscosity,
                          const double *restrict heat, double *restrict stress) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            sum += density[i * n + j] * pressure[i * n + j];
        }
        flux[i] += sum;
    }
    for (int i = 0; i < m; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            sum += flux[j] * energy[i * n + j] + velocity[j];
        }
        viscosity[i] = sum;
    }
    for (int i = 0; i < m; i++) {
        stress[i] = viscosity[i] + heat[i];
    }
}
