#include "../device.cuh"

KERNEL void advect_periodic_kernel(int nx, int ny, double dt, const double *u, const double *v,
                                   const double *q, double *next) {
    const int i = THREAD_X, j = THREAD_Y;
    if (i >= nx || j >= ny)
        return;
    const int south = (j + ny - 1) % ny, north = (j + 1) % ny;
    const int west = (i + nx - 1) % nx, east = (i + 1) % nx, at = j * nx + i;
    const double dx = u[at] > 0.0 ? q[at] - q[j * nx + west] : q[j * nx + east] - q[at];
    const double dy = v[at] > 0.0 ? q[at] - q[south * nx + i] : q[north * nx + i] - q[at];
    next[at] = q[at] - dt * (u[at] * dx + v[at] * dy);
}
