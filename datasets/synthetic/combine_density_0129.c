/* On double: 1-D map, table look-up. */
#include <stdint.h>

#define KINDS 256

void combine_density_0129(int n, const double *restrict density, const uint8_t *restrict kind,
                          const double *restrict pressure, double *restrict flux, double *restrict energy,
                          double *restrict velocity) {
    for (int i = 0; i < n; i++) {
        const double this_density = density[i];
        const double this_pressure = pressure[kind[i]];
        flux[i] = this_density + this_pressure;
        energy[i] = this_pressure + this_density;
        velocity[i] = this_density + 0.125 * this_pressure;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_density_0129_setup(int n, double *density, uint8_t *kind, double *pressure, double *flux,
                                double *energy, double *velocity) {
    (void)density, (void)pressure, (void)flux, (void)energy, (void)velocity;
    for (int i = 0; i < n; i++)
        kind[i] = scramble(i, 2) % 256;
}
