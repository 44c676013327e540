/* On double: array of structs, 1-D map, upsampling, conversion, libm. */
#include <math.h>
#include <stdint.h>

typedef struct {
    double x, y, z, vx;
} Particle;

void combine_samples_0191(int n, const Particle *samples, const double *response, const int *raw,
                          double *spectrum, double *envelope, double *level) {
    for (int i = 0; i < n; i++) {
        const double x = samples[i].x;
        const double y = samples[i].y;
        const double z = samples[i].z;
        const double vx = samples[i].vx;
        const double this_response = response[i / 2];
        const double operand = 0.004 * (double)raw[i];
        const double part = (fmin(x, 1.25) + y) * z - 0.2 * (0.35 * (0.125 * vx + 0.3) + 0.5);
        spectrum[i] += (erf(part) + this_response * this_response) * operand;
        envelope[i] = y + 0.35 * z + 0.2;
    }
    for (int i = 0; i < n; i++) {
        level[i] += spectrum[i];
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_samples_0191_setup(int n, Particle *samples, double *response, int *raw, double *spectrum,
                                double *envelope, double *level) {
    (void)samples, (void)response, (void)spectrum, (void)envelope, (void)level;
    for (int i = 0; i < n; i++)
        raw[i] = scramble(i, 3) % 256;
}
