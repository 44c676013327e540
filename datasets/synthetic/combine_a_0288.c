/* On double: array of structs, 2-D map, grid sum, much arithmetic. */
#include <math.h>

typedef struct {
    double x, y, z, vx;
} Particle;

static double shape(double x, double y) {
    const double base = x * x;
    const double part = base * (base + 0.25) + 0.9 * 0.75 * (0.3 + y * (0.5 + y * 0.4));
    return part + fmin(base, 1.25);
}

double combine_a_0288(int ni, int nj, const Particle *a, const double *b, double *c, double *d) {
    double total = 0;
    for (int i = 0; i < ni; i++) {
        for (int j = 0; j < nj; j++) {
            const double x = a[i * nj + j].x;
            const double y = a[i * nj + j].y;
            const double z = a[i * nj + j].z;
            const double vx = a[i * nj + j].vx;
            const double this_b = b[i * nj + j];
            const double t = 0.4 + vx * (0.5 + vx * 0.6);
            const double t2 = 0.4 + 0.1 * t * (t + 0.5);
            const double t3 = 0.25 + t2 * (0.4 + t2 * (0.2 + t2 * 0.6));
            const double t4 = 0.4 + 0.3 * (0.25 + t3 * (0.35 + t3 * (0.35 + t3 * 0.2)));
            const double t5 = 0.3 + 0.5 * (0.5 * (0.2 + z * (0.5 + z * (0.6 + z * 0.4))) + 0.2);
            const double part = 0.35 + t5 * (0.125 + t5 * (0.125 + t5 * (0.75 + t5 * 0.4)));
            const double part2 = 0.3 * x * (0.9 * (0.5 * y + 0.5) + 0.6) + 0.25 * part + 0.6;
            const double part3 = fmax(part2, 0.6 * (0.9 + t4 * (0.35 + t4 * 0.6)) + 0.25) * (0.35 * this_b * (this_b + 0.5) + 0.2);
            total += part3;
            c[i * nj + j] = shape(y, z);
            const double t6 = 0.5 + 0.1 * (0.4 + z * (0.4 + z * (0.2 + z * (0.3 + z * 0.9))));
            const double base = 0.5 + t6 * (0.125 + t6 * 0.6);
            d[i * nj + j] = base * base * (0.5 * vx + 0.4) * (0.25 * base + 0.25);
        }
    }
    return total;
}
