/* On double: array of structs, 1-D map, outer product, 2-D map. */

typedef struct {
    double x, y;
} Particle;

void combine_field_0371(int n, const Particle *restrict field, const double *restrict charge,
                        double *restrict potential, double *restrict current, double *restrict force) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            potential[i * n + j] = field[i].x * field[i].y + charge[j];
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const int at = i * n + j;
            current[at] = 0.5 * current[at] + 0.5 * potential[at];
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            const int at = i * n + j;
            force[at] = 0.8 * force[at] + 0.2 * current[at];
        }
    }
}
