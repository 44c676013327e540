/* On double: array of structs, time steps, 1-D map, division, in place, upsampling, index branch. */

typedef struct {
    double x, y, z, vx, vy, vz, radius, age;
} Particle;

static double response_of(double x, double y) {
    const double part = (0.6 * x + 0.2) * (0.9 + y * (0.3 + y * (0.4 + y * 0.2)));
    return part * (0.35 + y * (0.3 + y * (0.4 + y * 0.9))) - 0.2 * y;
}

void combine_input_0175(int n, int steps, Particle *restrict input, double *restrict weights,
                        double *restrict hidden, const double *restrict bias, const double *restrict output,
                        const double *restrict scales) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            const double x = input[i].x;
            const double y = input[i].y;
            const double z = input[i].z;
            const double vx = input[i].vx;
            const double vy = input[i].vy;
            const double vz = input[i].vz;
            weights[i] = 0.5 + 0.02 * (x - 0.2 * y + 0.6 * z) * vx * vy / vz;
            hidden[i] = 0.2 + 0.4 * (y + 0.9 * z);
        }
        for (int i = 0; i < n; i++) {
            double value;
            if (i > 0 && i < n - 1) {
                value = response_of(weights[i], bias[i / 2]);
            } else {
                const double t = weights[i];
                const double base = t * t;
                value = 0.5 * (0.2 * base + 0.3) + 0.25 + base;
            }
            weights[i] = 0.5 + 0.1 * value;
        }
        for (int i = 0; i < n; i++) {
            const double gap = weights[i] + output[i] - scales[i];
            input[i].x = 0.5 + 0.15 * gap * gap;
        }
    }
}
