/* On double: array of structs, 1-D fold, grid maximum, triangular loop, all pairs, division. */
#include <math.h>

typedef struct {
    double x, y, z, vx;
} Particle;

void project_a_0380(int n, const Particle *a, double *result) {
    double peak = 0;
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j <= i; j++) {
            sum += (a[j].x * a[j].y + a[j].z + a[i].x + 0.75 * a[i].y) / a[i].z;
        }
        peak = fmax(peak, sum);
    }
    *result = peak;
}
