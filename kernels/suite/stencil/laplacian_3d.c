/* The seven-point Laplacian of a volume. */
void laplacian_3d(int nx, int ny, int nz, const float *restrict u, float *restrict out) {
#pragma omp parallel for
    for (int z = 1; z < nz - 1; z++) {
        for (int y = 1; y < ny - 1; y++) {
            for (int x = 1; x < nx - 1; x++) {
                const int at = (z * ny + y) * nx + x;
                out[at] = u[at - 1] + u[at + 1] + u[at - nx] + u[at + nx] + u[at - nx * ny] +
                          u[at + nx * ny] - 6.0f * u[at];
            }
        }
    }
}
