/* On double: time steps, swapped buffers, 2-D stencil. */
#include <stdint.h>

void smooth_density_0437(int n, int steps, double *density, double *next_density) {
    for (int step = 0; step < steps; step++) {
        for (int i = 4; i < n - 4; i++) {
            for (int j = 4; j < n - 4; j++) {
                const double part = density[(i - 4) * n + j] + density[(i - 3) * n + j] + density[(i - 2) * n + j];
                const double part2 = part + density[(i - 1) * n + j] + density[i * n + j - 4] + density[i * n + j - 3];
                const double part3 = part2 + density[i * n + j - 2] + density[i * n + j - 1] + density[i * n + j + 1];
                const double part4 = part3 + density[i * n + j + 2] + density[i * n + j + 3] + density[i * n + j + 4];
                const double part5 = part4 + density[(i + 1) * n + j] + density[(i + 2) * n + j];
                const double part6 = part5 + density[(i + 3) * n + j] + density[(i + 4) * n + j];
                next_density[i * n + j] = (part6 + density[i * n + j]) * (1.0 / 17);
            }
        }
        double *spare = density;
        density = next_density;
        next_density = spare;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_density_0437_setup(int n, int steps, double *density, double *next_density) {
    (void)steps;
    for (int i = 0; i < n * n; i++)
        density[i] = 0.5 + scramble(i, 10) / 4294967296.0;
    for (int i = 0; i < n * n; i++)
        next_density[i] = 0.5 + scramble(i, 11) / 4294967296.0;
}
