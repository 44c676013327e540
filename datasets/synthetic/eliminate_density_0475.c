/* On double: 2-D elimination, in place, a launch per pivot, data branch, 2-D fold, table look-up. */
#include <stdint.h>

#define KINDS 256

void eliminate_density_0475(int n, double *density, const double *pressure, const double *flux,
                            const uint8_t *kind, const double *energy, double *velocity) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < i + 1; j++) {
                double value;
                if (pressure[i * n + j] > 1.1) {
                    value = density[i * n + k] * density[j * n + k] + density[i * n + j];
                } else {
                    value = density[i * n + k];
                }
                density[i * n + j] = 0.4 + 0.25 * value;
            }
        }
    }
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            sum += density[j * n + i] * flux[j * n + i];
        }
        velocity[i] = sum + energy[kind[i]];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void eliminate_density_0475_setup(int n, double *density, double *pressure, double *flux, uint8_t *kind,
                                  double *energy, double *velocity) {
    (void)density, (void)pressure, (void)flux, (void)energy, (void)velocity;
    for (int i = 0; i < n; i++)
        kind[i] = scramble(i, 4) % 256;
}
