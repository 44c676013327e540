/* On double: array of structs, 1-D map, table look-up, libm, histogram. */
#include <math.h>
#include <stdint.h>

#define KINDS 256
#define BINS 65536

typedef struct {
    double x, y, z, vx, vy, vz;
} Particle;

void combine_a_0450(int n, const Particle *restrict a, const double *restrict b,
                    const uint8_t *restrict kind, const double *restrict c, const double *restrict d,
                    const double *restrict e, const int *restrict where, double *restrict histogram) {
    for (int i = 0; i < n; i++) {
        const double part = a[i].x + 0.6 * a[i].y + a[i].z + 0.125 * a[i].vx + a[i].vy;
        const double part2 = 1.0 + 0.5 * cos((part * a[i].vz + b[i]) * c[kind[i]]) + d[i];
        histogram[where[i] & (BINS - 1)] += part2 + e[i];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_a_0450_setup(int n, Particle *a, double *b, uint8_t *kind, double *c, double *d, double *e,
                          int *where, double *histogram) {
    (void)a, (void)b, (void)c, (void)d, (void)e, (void)histogram;
    for (int i = 0; i < n; i++)
        kind[i] = scramble(i, 3) % 256;
    for (int i = 0; i < n; i++)
        where[i] = scramble(i, 7) % BINS;
}
