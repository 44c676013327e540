/* On double: 3-D sliding window, inner maximum, data branch, stride 2. */
#include <math.h>
#include <stdint.h>

#define WINDOW 4

void filter_rain_0505(int n, int m, int p, int window, const double *restrict rain,
                      const int *restrict active, double *restrict soil, double *restrict runoff) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m - WINDOW + 1; j++) {
            for (int k = 0; k < p - WINDOW + 1; k++) {
                double best = 0;
                for (int dj = 0; dj < WINDOW; dj++) {
                    for (int dk = 0; dk < WINDOW; dk++) {
                        if (active[(i * m + j + dj) * p + k + dk]) {
                            best = fmax(best, rain[(i * m + j + dj) * p + k + dk]);
                        }
                    }
                }
                soil[(i * m + j) * p + k] = best;
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < (m - window) / 2; j++) {
            for (int k = 0; k < (p - window) / 2; k++) {
                double sum = 0;
                for (int dj = 0; dj < window; dj++) {
                    for (int dk = 0; dk < window; dk++) {
                        sum += soil[(i * m + 2 * j + dj) * p + 2 * k + dk];
                    }
                }
                runoff[(i * m + j) * p + k] = sum;
            }
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void filter_rain_0505_setup(int n, int m, int p, int window, double *rain, int *active, double *soil,
                            double *runoff) {
    (void)window, (void)rain, (void)soil, (void)runoff;
    for (int i = 0; i < n * m * p; i++)
        active[i] = scramble(i, 2) % 100 < 50;
}
