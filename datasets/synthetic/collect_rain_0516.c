/* On double: time steps, 1-D gather, grid sum, inner maximum, neighbour lists, nearby indices. */
#include <math.h>
#include <stdint.h>

#define DEGREE 3

void collect_rain_0516(int n, int steps, double *rain, const int *where, const double *soil,
                       const int *where2, double *runoff, const int *where3) {
    for (int step = 0; step < steps; step++) {
        double total = 0;
        for (int i = 0; i < n; i++) {
            double best = 0;
            for (int j = 0; j < DEGREE; j++) {
                const int other = where[i * DEGREE + j];
                best = fmax(best, rain[other] * soil[i * DEGREE + j]);
            }
            total += best;
        }
        const double overall = total / n;
        for (int i = 0; i < n; i++) {
            const int from = where2[i];
            runoff[i] = 0.9 * runoff[i] + 0.1 * (0.3 + 0.3 * (rain[from] + overall));
        }
        for (int i = 0; i < n; i++) {
            const int from = where3[i];
            rain[i] = runoff[from];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void collect_rain_0516_setup(int n, int steps, double *rain, int *where, double *soil, int *where2,
                             double *runoff, int *where3) {
    (void)steps, (void)rain, (void)soil, (void)runoff;
    for (int i = 0; i < n * DEGREE; i++)
        where[i] = scramble(i, 2) % n;
    for (int i = 0; i < n; i++)
        where2[i] = (i + scramble(i, 4) % 16) % n;
    for (int i = 0; i < n; i++)
        where3[i] = (i + scramble(i, 6) % 512) % n;
}
