/* On double: array of structs, 1-D fold, grid sum, matrix times vector. */

typedef struct {
    double x, y, z, vx, vy, vz;
} Particle;

void project_rain_0480(int n, int m, const Particle *rain, const double *soil, double *result) {
    double total = 0;
    for (int i = 0; i < m; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            const double gap = rain[j].x * rain[j].y - rain[j].z;
            const double part = (gap * gap * rain[j].vx + rain[j].vy) * rain[j].vz + 0.125 * soil[i * n + j];
            sum += part;
        }
        total += sum;
    }
    *result = total;
}
