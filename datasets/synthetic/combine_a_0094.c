/* On double: array of structs, time steps, 1-D map, in place, much arithmetic, libm, 1-D stencil. */
#include <math.h>

typedef struct {
    double x, y;
} Particle;

static double shape(double x, double y) {
    const double base = x * (x + 0.5);
    const double t = 0.4 + 0.25 * base;
    const double part = 0.4 + t * (0.125 + t * (0.2 + t * (0.6 + t * 0.6))) + 0.9 * (0.35 * (0.2 + y * (0.125 + y * 0.125)) + 0.5);
    const double part2 = part + 0.75 * y * (y + 0.3) + 0.35 - 0.2 * (0.5 + y * (0.75 + y * (0.9 + y * 0.6)));
    return part2 + base;
}

void combine_a_0094(int n, int steps, Particle *restrict a, const double *restrict b, double *restrict c,
                    const double *restrict d) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            const double x = a[i].x;
            const double y = a[i].y;
            const double this_b = b[i];
            const double t = fmin(this_b, 1.25);
            const double part = 0.2 * (0.3 + y * (0.9 + y * (0.4 + y * (0.5 + y * 0.125)))) + 0.25;
            const double t2 = 0.3 + 0.4 * t * (t + 0.9);
            const double part2 = 0.3 * (0.25 + t2 * (0.6 + t2 * (0.5 + t2 * (0.2 + t2 * 0.4)))) + 0.25;
            const double base = 0.9 * (0.35 * 0.2 * x + 0.35);
            const double part3 = 0.5 + base * (0.6 + base * (0.75 + base * (0.9 + base * 0.125)));
            const double t3 = 0.125 * (0.5 * part2 * (part2 + 0.125) + 0.4) + 0.125;
            const double t4 = 0.3 + t3 * (0.4 + t3 * 0.75);
            const double part4 = 0.3 * (0.5 + t4 * (0.125 + t4 * (0.9 + t4 * (0.3 + t4 * 0.75)))) + 0.6;
            const double part5 = 0.6 + part4 * (0.5 + part4 * (0.5 + part4 * (0.5 + part4 * 0.2)));
            const double part6 = (0.125 + part3 * (0.9 + part3 * (0.4 + part3 * 0.125))) * part;
            const double part7 = part6 + 0.25 * part5 + 0.5 * (0.5 * part2 * part2 + 0.6) + 0.35;
            a[i].x = 0.5 + 0.25 * fmax(part7, 0.35 * base * base + 0.25);
            a[i].y = 0.4 + 0.1 * shape(y, this_b);
        }
        for (int i = 0; i < n; i++) {
            const double base = fmin(a[i].y, 1.25);
            const double part = 0.35 + base * (0.4 + base * (0.35 + base * (0.25 + base * 0.125)));
            const double part2 = a[i].x + 0.5 * part + 0.3 + 0.25 * (0.2 + base * (0.9 + base * (0.5 + base * 0.9)));
            c[i] = 0.5 + 0.2 * exp(-part2);
        }
        for (int i = 4; i < n - 4; i++) {
            const double part = c[i - 4] + c[i - 3] + c[i - 2] + c[i - 1] + c[i + 1] + c[i + 2];
            const double base = b[i];
            const double part2 = (part + c[i + 3] + c[i + 4] + c[i]) * (1.0 / 9) + fmin(0.5 * base + 0.6, 1.25);
            a[i].x = 0.2 + 0.8 * (part2 * 0.2 * d[i] + 0.6 * base);
        }
    }
}
