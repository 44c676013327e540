/* On double: array of structs, 1-D map. */

typedef struct {
    double x, y, z, vx, vy, vz, radius, age;
} Particle;

void combine_input_0007(int n, const Particle *input, const double *weights, double *hidden, double *bias) {
    for (int i = 0; i < n; i++) {
        const double x = input[i].x;
        const double y = input[i].y;
        const double z = input[i].z;
        const double vx = input[i].vx;
        const double vy = input[i].vy;
        const double vz = input[i].vz;
        const double this_weights = weights[i];
        hidden[i] = (x * y * z + 0.35 * vx + 0.4 * vy) * vz + this_weights;
        bias[i] = y + 0.5 * z;
    }
}
