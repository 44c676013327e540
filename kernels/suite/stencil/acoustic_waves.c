/* Sound on a staggered grid: pressure pushes velocity, and velocity compresses. */
void acoustic_waves(int nx, int ny, int steps, float courant, float *p, float *vx, float *vy) {
    for (int t = 0; t < steps; t++) {
#pragma omp parallel for
        for (int y = 1; y < ny; y++) {
            for (int x = 1; x < nx; x++) {
                vx[y * nx + x] -= courant * (p[y * nx + x] - p[y * nx + x - 1]);
                vy[y * nx + x] -= courant * (p[y * nx + x] - p[(y - 1) * nx + x]);
            }
        }
#pragma omp parallel for
        for (int y = 1; y < ny - 1; y++)
            for (int x = 1; x < nx - 1; x++)
                p[y * nx + x] -=
                    courant * (vx[y * nx + x + 1] - vx[y * nx + x] + vy[(y + 1) * nx + x] - vy[y * nx + x]);
    }
}
