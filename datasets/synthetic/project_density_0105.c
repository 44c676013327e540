/* On double: short inner loop, 2-D fold, square root, 1-D fold, matrix times vector, much arithmetic. */
#include <math.h>

#define WIDTH 16

void project_density_0105(int n, int m, const double *density, double *pressure, const double *flux,
                          double *energy, const double *velocity) {
    for (int i = 0; i < WIDTH; i++) {
        pressure[i] = 0;
        for (int j = 0; j < n; j++) {
            pressure[i] += 1.0 / sqrt(density[j * WIDTH + i]) * flux[j];
        }
    }
    for (int i = 0; i < m; i++) {
        energy[i] = 0;
    }
    for (int i = 0; i < WIDTH; i++) {
        for (int j = 0; j < m; j++) {
            const double base = velocity[i * m + j];
            const double t = 0.125 * base + 0.5;
            const double t2 = t * t;
            const double base2 = 0.9 * base + 0.125;
            const double t3 = fmin(base2, 1.25);
            const double part = 0.125 + base2 * (0.4 + base2 * (0.4 + base2 * (0.75 + base2 * 0.35)));
            const double t4 = 0.2 + t3 * (0.3 + t3 * (0.2 + t3 * 0.2));
            const double t5 = 0.2 * (0.3 + t2 * (0.3 + t2 * (0.3 + t2 * 0.5))) + 0.25;
            const double t6 = 0.75 + t4 * (0.2 + t4 * (0.25 + t4 * 0.125));
            const double t7 = 0.4 + t6 * (0.4 + t6 * (0.125 + t6 * 0.125));
            const double part2 = 0.25 * 0.35 * 0.5 * 0.2 * pressure[i] * (0.6 * (0.9 * t5 * t5 + 0.9) + 0.6);
            const double part3 = part2 + 0.125 * 0.125 * t7 * (t7 + 0.5) + 0.6 * base + 0.25;
            energy[j] += part3 + part;
        }
    }
}
