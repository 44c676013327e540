/* On double: array of structs, 2-D latency chain, grid maximum, uneven trip counts. */
#include <math.h>
#include <stdint.h>

typedef struct {
    double x, y, z;
} Particle;

double refine_density_0155(int n, const Particle *density, const double *pressure, const int *needed) {
    double peak = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const double x = density[i * n + j].x;
            const double y = density[i * n + j].y;
            const double z = density[i * n + j].z;
            const double this_pressure = pressure[i * n + j];
            double state = 1;
            /* gpuworth: trips=50 */
            for (int pass = 0; pass < needed[i * n + j]; pass++) {
                const double part = state * (state + 0.4) + 0.9 * x + 0.5 * y + 0.25 * z + 0.35 * this_pressure;
                state = 0.3 + 0.2 * part;
            }
            peak = fmax(peak, state);
        }
    }
    return peak;
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void refine_density_0155_setup(int n, Particle *density, double *pressure, int *needed) {
    (void)density, (void)pressure;
    for (int i = 0; i < n * n; i++)
        needed[i] = 1 + scramble(i, 3) % 99;
}
