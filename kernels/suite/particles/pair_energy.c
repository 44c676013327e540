/* The electrostatic energy of all pairs of charges. */
#include <math.h>

struct charge {
    double x, y, z, q;
};

double pair_energy(int n, const struct charge *c) {
    double energy = 0.0;
#pragma omp parallel for reduction(+ : energy)
    for (int i = 0; i < n; i++) {
        for (int j = i + 1; j < n; j++) {
            const double dx = c[i].x - c[j].x, dy = c[i].y - c[j].y, dz = c[i].z - c[j].z;
            energy += c[i].q * c[j].q / sqrt(dx * dx + dy * dy + dz * dz);
        }
    }
    return energy;
}
