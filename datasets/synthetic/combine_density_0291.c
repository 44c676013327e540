/* On float: array of structs, 1-D map, histogram. */
#include <stdint.h>

#define BINS 64

typedef struct {
    float x, y, z, vx, vy, vz, radius, age;
} Particle;

void combine_density_0291(int n, float alpha, const Particle *density, const int *where, double *histogram) {
    for (int i = 0; i < n; i++) {
        histogram[where[i] & (BINS - 1)] += alpha * ((density[i].x - 0.2f * density[i].y) * density[i].z + density[i].vx);
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_density_0291_setup(int n, float alpha, Particle *density, int *where, double *histogram) {
    (void)alpha, (void)density, (void)histogram;
    for (int i = 0; i < n; i++)
        where[i] = scramble(i, 2) % BINS;
}
