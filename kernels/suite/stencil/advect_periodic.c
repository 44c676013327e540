/* One upwind step of a tracer carried by a flow, on a periodic grid. */
void advect_periodic(int nx, int ny, double dt, const double *u, const double *v, const double *q,
                     double *next) {
#pragma omp parallel for
    for (int j = 0; j < ny; j++) {
        const int south = (j + ny - 1) % ny, north = (j + 1) % ny;
        for (int i = 0; i < nx; i++) {
            const int west = (i + nx - 1) % nx, east = (i + 1) % nx, at = j * nx + i;
            const double dx = u[at] > 0.0 ? q[at] - q[j * nx + west] : q[j * nx + east] - q[at];
            const double dy = v[at] > 0.0 ? q[at] - q[south * nx + i] : q[north * nx + i] - q[at];
            next[at] = q[at] - dt * (u[at] * dx + v[at] * dy);
        }
    }
}
