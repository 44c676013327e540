/* On double: array of structs, 2-D map. */
#include <math.h>

typedef struct {
    double x, y, z, vx, vy, vz, radius, age;
} Particle;

void combine_samples_0267(int rows, int cols, const Particle *restrict samples,
                          const double *restrict response, double *restrict spectrum) {
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            const double part = fabs(samples[i * cols + j].x - samples[i * cols + j].y) + samples[i * cols + j].z;
            spectrum[i * cols + j] = part * response[i];
        }
    }
}
