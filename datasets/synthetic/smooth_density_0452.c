/* On float: time steps, 2-D stencil, table look-up, 2-D map. */
#include <stdint.h>

#define KINDS 256

void smooth_density_0452(int n, int steps, float *density, const float *pressure, const uint8_t *kind,
                         const float *flux, float *energy, const float *velocity) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n - 1; i++) {
            for (int j = 1; j < n - 1; j++) {
                const float part = density[(i - 1) * n + j - 1] + density[(i - 1) * n + j] + density[(i - 1) * n + j + 1];
                const float part2 = part + density[i * n + j - 1] + density[i * n + j + 1] + density[(i + 1) * n + j - 1];
                const float part3 = part2 + density[(i + 1) * n + j] + density[(i + 1) * n + j + 1];
                const float here = density[i * n + j];
                const float part4 = (here + 0.1f * (part3 - 8.0f * here)) * pressure[i * n + j];
                energy[i * n + j] = 0.5f + 0.25f * part4 * (0.5f * flux[kind[i * n + j]] + 0.75f);
            }
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                density[i * n + j] = 0.9f * density[i * n + j] + 0.1f * (0.4f + 0.75f * (energy[i * n + j] - 0.2f * velocity[i]));
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void smooth_density_0452_setup(int n, int steps, float *density, float *pressure, uint8_t *kind,
                               float *flux, float *energy, float *velocity) {
    (void)steps, (void)density, (void)pressure, (void)flux, (void)energy, (void)velocity;
    for (int i = 0; i < n * n; i++)
        kind[i] = scramble(i, 3) % 256;
}
