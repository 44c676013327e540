/* On double: array of structs, 1-D fold, matrix times vector. */

typedef struct {
    double x, y;
} Particle;

void project_a_0509(int n, int m, const Particle *a, double *b, const double *c) {
    for (int i = 0; i < m; i++) {
        b[i] = 0;
        for (int j = 0; j < n; j++) {
            b[i] += a[j].x * a[j].y * c[i * n + j];
        }
    }
}
