/* On double: time steps, 2-D recurrence, libm, data branch, division. */
#include <math.h>
#include <stdint.h>

static double mix(double x) {
    const double amount = fmin(x, 1.25);
    const double amount2 = pow(amount / (1.0 + amount), 0.45);
    return amount2 / (1.0 + amount2);
}

void sweep_rain_0443(int ni, int nj, int steps, double *restrict rain, double *restrict soil,
                     const uint8_t *restrict active) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < nj; i++) {
            for (int j = 1; j < ni; j++) {
                const double part = 0.3 * soil[(j - 1) * nj + i] + fmin(rain[j * nj + i], 1.25);
                soil[j * nj + i] = 1.0 + 0.5 * cos(part);
            }
        }
        for (int i = 0; i < ni; i++) {
            for (int j = 1; j < nj; j++) {
                double value;
                if (active[i * nj + j]) {
                    value = mix(soil[i * nj + j]);
                } else {
                    value = soil[i * nj + j];
                }
                rain[i * nj + j] = 0.8 * rain[i * nj + j - 1] + 0.2 * (0.5 + 0.3 * value);
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void sweep_rain_0443_setup(int ni, int nj, int steps, double *rain, double *soil, uint8_t *active) {
    (void)steps, (void)rain, (void)soil;
    for (int i = 0; i < ni * nj; i++)
        active[i] = scramble(i, 3) % 100 < 50;
}
