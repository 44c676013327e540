/* On double: 2-D fold, matrix product, data branch, square root. */
#include <math.h>

void project_density_0190(int n, const double *density, double *pressure, const double *flux) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < n; k++) {
                if (density[i * n + k] > 1.1) {
                    const double t = flux[k * n + j];
                    pressure[i * n + j] += sqrt(1.0 + density[i * n + k] * t * t);
                }
            }
        }
    }
}
