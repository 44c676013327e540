/* On double: array of structs, 1-D map, in place, data branch. */
#include <stdint.h>

typedef struct {
    double x, y, z, vx, vy, vz;
} Particle;

void combine_a_0172(int n, Particle *a, const double *b, const double *c, const double *d,
                    const uint8_t *active) {
    for (int i = 0; i < n; i++) {
        if (active[i]) {
            a[i].x = 0.5 + 0.1 * (a[i].x + 0.9 * a[i].y + a[i].z - 0.2 * b[i] + c[i]) * d[i];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void combine_a_0172_setup(int n, Particle *a, double *b, double *c, double *d, uint8_t *active) {
    (void)a, (void)b, (void)c, (void)d;
    for (int i = 0; i < n; i++)
        active[i] = scramble(i, 5) % 100 < 50;
}
