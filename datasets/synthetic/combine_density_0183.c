/* On float: array of structs, 1-D map, table look-up, data branch, libm, square root. */
#include <math.h>
#include <stdint.h>

#define KINDS 256

typedef struct {
    float x, y, z, vx, vy, vz;
} Particle;

void combine_density_0183(int n, const Particle *restrict density, const float *restrict pressure,
                          const uint8_t *restrict kind, const float *restrict flux, float *restrict energy) {
    for (int i = 0; i < n; i++) {
        if (density[i].x > 1.0f) {
            const float part = density[i].x - 0.2f * density[i].y + density[i].z + density[i].vx;
            const float part2 = sqrtf(part * density[i].vy + density[i].vz + pressure[i] + flux[kind[i]]);
            energy[i] += tanhf(part2);
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_density_0183_setup(int n, Particle *density, float *pressure, uint8_t *kind, float *flux,
                                float *energy) {
    (void)density, (void)pressure, (void)flux, (void)energy;
    for (int i = 0; i < n; i++)
        kind[i] = scramble(i, 3) % 256;
}
