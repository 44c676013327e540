/* On double: array of structs, 1-D map, much arithmetic, nearby indices, scatter. */
#include <math.h>
#include <stdint.h>

typedef struct {
    double x, y, z, vx, vy, vz;
} Particle;

void combine_input_0402(int n, const Particle *input, const int *where, double *sums) {
    for (int i = 0; i < n; i++) {
        const double t = input[i].z;
        const double t2 = input[i].y;
        const double t3 = input[i].vy;
        const double t4 = 0.4 + 0.4 * t3 * t3;
        const double part = 0.125 + t4 * (0.9 + t4 * (0.25 + t4 * (0.3 + t4 * 0.25)));
        const double part2 = (0.4 * input[i].x + 0.5 + 0.125 * t2 * t2) * fmin(0.25 + t * (0.25 + t * 0.4), 1.25);
        sums[where[i]] += part2 + 0.75 * (0.25 * input[i].vx + 0.6) + part + input[i].vz;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_input_0402_setup(int n, Particle *input, int *where, double *sums) {
    (void)input, (void)sums;
    for (int i = 0; i < n; i++)
        where[i] = (i + scramble(i, 2) % 512) % n;
}
