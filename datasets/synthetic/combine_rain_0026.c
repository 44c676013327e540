/* On double: 3-D map, conversion, much arithmetic. */
#include <math.h>
#include <stdint.h>

void combine_rain_0026(int ni, int nj, int nk, const double *rain, const double *soil, const uint8_t *raw,
                       double *runoff) {
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            for (int k = 0; k < nk; k++) {
                const int at = (i * nj + j) * nk + k;
                const double t = soil[at];
                const double base = rain[at];
                const double t2 = fmin(t * t, 1.25);
                const double t3 = t2 * t2;
                const double base2 = base * base;
                const double t4 = 0.4 + 0.4 * base * base;
                const double part = 0.6 * base2 + 0.2 + 0.125 * (0.75 + t3 * (0.75 + t3 * (0.6 + t3 * (0.3 + t3 * 0.9))));
                const double part2 = part * (0.5 * (0.125 * 0.004 * (double)raw[at] + 0.6) + 0.125);
                const double part3 = part2 * (0.3 + t4 * (0.25 + t4 * (0.3 + t4 * (0.35 + t4 * 0.75))));
                runoff[at] = 0.5 * runoff[at] + 0.5 * part3 * base2;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_rain_0026_setup(int ni, int nj, int nk, double *rain, double *soil, uint8_t *raw,
                             double *runoff) {
    (void)rain, (void)soil, (void)runoff;
    for (int i = 0; i < ni * nj * nk; i++)
        raw[i] = scramble(i, 3) % 256;
}
