/* On double: array of structs, 2-D fill, square root. */
#include <math.h>

typedef struct {
    double x, y, z, vx, vy, vz, radius, age;
} Particle;

void fill_a_0403(int n, int m, Particle *a) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            a[i * m + j].x = sqrt(0.5 + 0.01 * (double)((3 * j + i + 1) % 100));
        }
    }
}
