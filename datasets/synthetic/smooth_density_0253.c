/* On double: time steps, 2-D stencil, square root, 2-D map, much arithmetic. */
#include <math.h>

static double shape(double x) {
    const double base = 0.25 * x + 0.5;
    const double base2 = 0.9 * x + 0.3;
    const double part = 0.2 + base2 * (0.9 + base2 * (0.6 + base2 * (0.3 + base2 * 0.35)));
    const double t = 0.125 + base * (0.25 + base * 0.6);
    const double t2 = 0.4 + 0.25 * x * (x + 0.6);
    const double t3 = 0.5 + 0.05 * part;
    const double t4 = 0.6 * (0.35 + t * (0.9 + t * (0.6 + t * (0.6 + t * 0.9))));
    const double part2 = 0.125 * (0.75 + t2 * (0.6 + t2 * (0.2 + t2 * (0.2 + t2 * 0.125)))) + 0.125;
    const double part3 = 0.5 * (0.9 + base2 * (0.6 + base2 * (0.2 + base2 * 0.4))) + 0.2;
    const double part4 = (part2 + 0.75 + t4 * (0.75 + t4 * (0.75 + t4 * 0.6))) * (0.35 + t3 * (0.5 + t3 * (0.4 + t3 * 0.6)));
    return part4 + 0.3 * 0.2 * base + part3;
}

void smooth_density_0253(int rows, int cols, int steps, double *density, const double *pressure,
                         double *flux) {
    for (int step = 0; step < steps; step++) {
        for (int i = 4; i < rows - 4; i++) {
            for (int j = 4; j < cols - 4; j++) {
                const double part = density[(i - 4) * cols + j] + density[(i - 3) * cols + j];
                const double part2 = part + density[(i - 2) * cols + j] + density[(i - 1) * cols + j];
                const double part3 = part2 + density[i * cols + j - 4] + density[i * cols + j - 3];
                const double part4 = part3 + density[i * cols + j - 2] + density[i * cols + j - 1];
                const double part5 = part4 + density[i * cols + j + 1] + density[i * cols + j + 2];
                const double part6 = part5 + density[i * cols + j + 3] + density[i * cols + j + 4];
                const double part7 = part6 + density[(i + 1) * cols + j] + density[(i + 2) * cols + j];
                const double part8 = part7 + density[(i + 3) * cols + j] + density[(i + 4) * cols + j];
                flux[i * cols + j] = sqrt((part8 + density[i * cols + j]) * (1.0 / 17) + pressure[i]) - 0.5;
            }
        }
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                density[i * cols + j] = 0.4 + 0.05 * shape(flux[i * cols + j]);
            }
        }
    }
}
