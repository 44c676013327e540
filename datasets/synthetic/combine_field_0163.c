/* On double: short inner loop, array of structs, 2-D map, 2-D fold, grid sum. */
#include <math.h>

typedef struct {
    double x, y, z;
} Particle;

double combine_field_0163(int n, int width, const Particle *restrict field, const double *restrict charge,
                          double *restrict potential) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < width; j++) {
            const double gap = field[i * width + j].x + field[i * width + j].y - (0.125 * field[i * width + j].z + 0.6);
            potential[i * width + j] = fmax(gap * gap, 0.75 * 0.6 * charge[j]);
        }
    }
    double total = 0;
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < width; j++) {
            sum += potential[i * width + j] + charge[j];
        }
        total += sum;
    }
    return total;
}
