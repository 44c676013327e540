/* On double: array of structs, 1-D map. */
#include <math.h>

typedef struct {
    double x, y, z, vx, vy, vz, radius, age;
} Particle;

void combine_a_0004(int n, const Particle *a, double *b) {
    for (int i = 0; i < n; i++) {
        b[i] = fmax(a[i].x * a[i].y, a[i].z) + a[i].vx + 0.9 * a[i].vy + a[i].vz;
    }
}
