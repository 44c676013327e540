/* On double: time steps, 2-D map, grid maximum, transposed access, in place. */
#include <math.h>

void combine_density_0101(int rows, int cols, int steps, double *restrict density,
                          const double *restrict pressure) {
    for (int step = 0; step < steps; step++) {
        double peak = 0;
        for (int i = 0; i < cols; i++) {
            for (int j = 0; j < rows; j++) {
                const double t = pressure[j * cols + i];
                const double part = density[j * cols + i] + 0.35 * (0.3 + t * (0.4 + t * (0.75 + t * 0.35))) + 0.6;
                peak = fmax(peak, part);
            }
        }
        for (int i = 0; i < cols; i++) {
            for (int j = 0; j < rows; j++) {
                density[j * cols + i] = 0.4 * (density[j * cols + i] + 0.6 * peak);
            }
        }
    }
}
