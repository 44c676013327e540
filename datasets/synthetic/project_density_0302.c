/* On float: 2-D fold, triangular loop, 2-D map, transposed access. */
#include <math.h>

void project_density_0302(int n, const float *density, float *pressure, const float *flux,
                          const float *energy, const float *velocity, float *viscosity) {
    for (int i = 0; i < n; i++) {
        pressure[i] = 0;
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
            pressure[j] += density[j * n + i];
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const float part = (float)fmax(density[j * n + i] + flux[j], energy[i * n + j]);
            viscosity[i * n + j] = 0.8f * viscosity[i * n + j] + 0.2f * part * velocity[i * n + j];
        }
    }
}
