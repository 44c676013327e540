#include "../device.cuh"

struct vec3 {
    double x, y, z;
};

KERNEL void neighbour_forces_kernel(int atoms, int neighbours, double cutoff2, const int *list,
                                    const struct vec3 *position, struct vec3 *force) {
    const int i = THREAD_X;
    if (i >= atoms)
        return;
    struct vec3 sum = {0.0, 0.0, 0.0};
    for (int k = 0; k < neighbours; k++) {
        const int j = list[i * neighbours + k];
        const double dx = position[i].x - position[j].x, dy = position[i].y - position[j].y,
                     dz = position[i].z - position[j].z;
        const double r2 = dx * dx + dy * dy + dz * dz;
        if (r2 < cutoff2) {
            const double inverse2 = 1.0 / (r2 + 0.8), inverse6 = inverse2 * inverse2 * inverse2;
            const double push = 48.0 * inverse2 * inverse6 * (inverse6 - 0.5);
            sum.x += push * dx;
            sum.y += push * dy;
            sum.z += push * dz;
        }
    }
    force[i] = sum;
}
