/* On double: time steps, 2-D fold, matrix product, data branch. */
#include <stdint.h>

void project_rain_0235(int ni, int nj, int steps, double *restrict rain, const double *restrict soil,
                       double *restrict runoff, const double *restrict slope, const int *restrict active) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < ni; i++) {
            for (int j = 0; j < nj; j++) {
                double sum = 0;
                for (int k = 0; k < nj; k++) {
                    sum += rain[i * nj + k] * soil[j * nj + k];
                }
                runoff[i * nj + j] = 0.5 + 0.4 * sum / nj;
            }
        }
        for (int i = 0; i < nj; i++) {
            for (int j = 0; j < ni; j++) {
                double sum = 0;
                for (int k = 0; k < ni; k++) {
                    if (active[k * nj + i]) {
                        sum += runoff[k * nj + i] * slope[j * ni + k];
                    }
                }
                rain[j * nj + i] = 0.5 + 0.4 * sum / ni;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void project_rain_0235_setup(int ni, int nj, int steps, double *rain, double *soil, double *runoff,
                             double *slope, int *active) {
    (void)steps, (void)rain, (void)runoff;
    for (int i = 0; i < ni * nj; i++)
        active[i] = scramble(i, 5) % 100 < 50;
    for (int i = 0; i < nj * nj; i++)
        soil[i] = 0.5 + scramble(i, 11) / 4294967296.0;
    for (int i = 0; i < ni * ni; i++)
        slope[i] = 0.5 + scramble(i, 13) / 4294967296.0;
}
