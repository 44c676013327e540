/* On double: array of structs, 1-D map, conversion, libm, square root, division, histogram. */
#include <math.h>
#include <stdint.h>

#define BINS 1024

typedef struct {
    double x, y;
} Particle;

void combine_samples_0483(int n, double alpha, const Particle *restrict samples, const int *restrict raw,
                          const int *restrict where, double *restrict histogram) {
    for (int i = 0; i < n; i++) {
        const double part = 1.0 + 0.5 * cos(sqrt((0.5 * samples[i].x + 0.9) * samples[i].y));
        histogram[where[i] & (BINS - 1)] += alpha * part / (1.0 + 0.004 * (double)raw[i]);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_samples_0483_setup(int n, double alpha, Particle *samples, int *raw, int *where,
                                double *histogram) {
    (void)alpha, (void)samples, (void)histogram;
    for (int i = 0; i < n; i++)
        raw[i] = scramble(i, 2) % 256;
    for (int i = 0; i < n; i++)
        where[i] = scramble(i, 3) % BINS;
}
