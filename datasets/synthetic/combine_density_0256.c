/* On double: interleaved data, 1-D map, 1-D fold, matrix times vector, libm, much arithmetic. */
#include <math.h>

static double shape(double x, double y) {
    const double t = 0.3 + 0.15 * (0.75 * x + 0.35);
    const double base = 0.75 + y * (0.6 + y * (0.6 + y * (0.4 + y * 0.2)));
    const double t2 = 0.3 + 0.2 * base;
    const double part = (0.5 + t * (0.35 + t * (0.2 + t * 0.25))) * (0.25 + t2 * (0.3 + t2 * (0.4 + t2 * (0.4 + t2 * 0.35))));
    const double part2 = part + 1.0 + 0.5 * sin(0.125 * x + 0.9) + 0.125 * y + base;
    return 1.0 + 0.5 * sin(part2);
}

void combine_density_0256(int n, const double *restrict density, double *restrict pressure,
                          double *restrict flux, double *restrict energy, const double *restrict velocity,
                          double *restrict viscosity, double *restrict heat, const double *restrict stress) {
    for (int i = 0; i < n; i++) {
        const double this_density = density[8 * i];
        const double this_density2 = density[8 * i + 1];
        const double this_density3 = density[8 * i + 2];
        const double this_density4 = density[8 * i + 3];
        const double this_density5 = density[8 * i + 4];
        const double this_density6 = density[8 * i + 5];
        const double part = this_density * this_density2 * this_density3 + this_density4;
        pressure[i] = part + this_density5 + this_density6;
        flux[i] = this_density2 + this_density3;
        energy[i] = this_density3 * this_density4;
    }
    for (int i = 0; i < n; i++) {
        viscosity[i] = pressure[i] + 0.4 * velocity[i];
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            heat[i] += shape(viscosity[j], stress[j * n + i]);
        }
    }
}
