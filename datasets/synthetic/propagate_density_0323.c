/* On double: 1-D sparse rows, 1-D sliding window, 1-D gather, nearby indices. */
#include <stdint.h>

#define TAPS 16

void propagate_density_0323(int n, double alpha, const double *density, const int *start, const int *column,
                            const double *pressure, double *flux, const double *energy, double *velocity,
                            const int *where, double *viscosity) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        /* gpuworth: trips=64 */
        for (int k = start[i]; k < start[i + 1]; k++) {
            sum += density[column[k]] + pressure[k];
        }
        flux[i] = alpha * sum;
    }
    for (int i = 0; i < n - TAPS + 1; i++) {
        double sum = 0;
        for (int di = 0; di < TAPS; di++) {
            sum += flux[i + di] * energy[di];
        }
        velocity[i] = sum;
    }
    for (int i = 0; i < n; i++) {
        const int from = where[i];
        viscosity[i] += velocity[from];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void propagate_density_0323_setup(int n, double alpha, double *density, int *start, int *column,
                                  double *pressure, double *flux, double *energy, double *velocity,
                                  int *where, double *viscosity) {
    (void)alpha, (void)density, (void)pressure, (void)flux, (void)energy, (void)velocity, (void)viscosity;
    for (int i = 0; i < n + 1; i++)
        start[i] = 64 * i + (i % n ? scramble(i, 2) % 32 : 0);
    for (int i = 0; i < 64 * n; i++)
        column[i] = scramble(i, 3) % n;
    for (int i = 0; i < n; i++)
        where[i] = (i + scramble(i, 8) % 512) % n;
}
