/* Pressure and sound speed of a polytropic gas. */
#include <math.h>

void gas_pressure(int n, double exponent, const double *density, double *pressure, double *sound_speed) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        pressure[i] = 0.4 * pow(density[i], exponent);
        sound_speed[i] = sqrt(exponent * pressure[i] / density[i]);
    }
}
