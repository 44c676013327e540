/* On double: 1-D gather, grid maximum, data branch, 1-D map. */
#include <math.h>
#include <stdint.h>

void collect_density_0022(int n, double alpha, const double *restrict density, const int *restrict where,
                          const int *restrict where2, const double *restrict pressure,
                          double *restrict flux, double *restrict energy, const int *restrict where3,
                          double *restrict velocity) {
    double peak = 0;
    for (int i = 0; i < n; i++) {
        const int from = where[i];
        if (density[i] > 1.0) {
            const double candidate = density[from];
            if (candidate > peak)
                peak = candidate;
        }
    }
    for (int i = 0; i < n; i++) {
        const int from = where2[i];
        flux[i] = alpha * fabs(density[from] + pressure[from] - peak);
    }
    for (int i = 0; i < n; i++) {
        energy[i] = flux[i];
    }
    for (int i = 0; i < n; i++) {
        const int from = where3[i];
        velocity[i] = 0.9 * velocity[i] + 0.1 * (alpha * energy[from] * density[from] + 0.1);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_density_0022_setup(int n, double alpha, double *density, int *where, int *where2,
                                double *pressure, double *flux, double *energy, int *where3,
                                double *velocity) {
    (void)alpha, (void)density, (void)pressure, (void)flux, (void)energy, (void)velocity;
    for (int i = 0; i < n; i++)
        where[i] = scramble(i, 2) % n;
    for (int i = 0; i < n; i++)
        where2[i] = scramble(i, 3) % n;
    for (int i = 0; i < n; i++)
        where3[i] = scramble(i, 7) % n;
}
