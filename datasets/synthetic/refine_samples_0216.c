/* On double: array of structs, 1-D latency chain, conversion, square root. */
#include <math.h>
#include <stdint.h>

#define PASSES 9

typedef struct {
    double x, y, z;
} Particle;

void refine_samples_0216(int n, const Particle *restrict samples, const uint8_t *restrict raw,
                         double *restrict response) {
    for (int i = 0; i < n; i++) {
        const double x = samples[i].x;
        const double y = samples[i].y;
        const double operand = 0.004 * (double)raw[i];
        double state = 1;
        for (int pass = 0; pass < PASSES; pass++) {
            state = 0.1 + 0.3 * (1.0 / sqrt(1.0 + 0.125 * state) + x + 0.25 * y + operand);
        }
        response[i] = state;
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void refine_samples_0216_setup(int n, Particle *samples, uint8_t *raw, double *response) {
    (void)samples, (void)response;
    for (int i = 0; i < n; i++)
        raw[i] = scramble(i, 2) % 256;
}
