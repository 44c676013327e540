#include "../device.cuh"

struct charge {
    double x, y, z, q;
};

KERNEL void pair_energy_kernel(int n, const struct charge *c, double *total) {
    const int j = THREAD_X, i = THREAD_Y;
    double energy = 0.0;
    if (j < n && j > i) {
        const double dx = c[i].x - c[j].x, dy = c[i].y - c[j].y, dz = c[i].z - c[j].z;
        energy += c[i].q * c[j].q / sqrt(dx * dx + dy * dy + dz * dz);
    }
    grid_add(total, energy);
}
