/* On double: 2-D fold, libm, division. */
#include <math.h>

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
