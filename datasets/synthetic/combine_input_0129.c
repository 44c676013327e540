/* On double: array of structs, 1-D map. */

typedef struct {
    double x, y, z, vx;
} Particle;

void combine_input_0129(int n, const Particle *input, double *weights) {
    for (int i = 0; i < n; i++) {
        const double gap = input[i].x * input[i].y - input[i].z;
        weights[i] = gap * gap * input[i].vx;
    }
}
