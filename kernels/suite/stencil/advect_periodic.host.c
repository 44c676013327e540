#include "../host.h"

void advect_periodic(int nx, int ny, double dt, const double *u, const double *v, const double *q,
                     double *next);

static void run_kernel(SuiteRun *run) {
    const int nx = run->size[0], ny = run->size[1];
    INPUT(u, F64, nx * ny, UNIFORM(-1, 1));
    INPUT(v, F64, nx * ny, UNIFORM(-1, 1));
    INPUT(q, F64, nx * ny, UNIFORM(0, 1));
    OUTPUT(next, F64, nx * ny);
    const double dt = 0.3;
    if (run->mode == SUITE_CPU)
        advect_periodic(nx, ny, dt, u, v, q, next);
    if (run->mode == SUITE_GPU)
        LAUNCH(advect_periodic_kernel, grid2(nx, ny), nx, ny, dt, u, v, q, next);
}

const SuiteKernel suite_kernel = {
    .name = "advect_periodic",
    .family = "advection",
    .params = {"nx", "ny"},
    .sizes = {{30, 28}, {128, 128}, {500, 420}, {1300, 1500}, {2800, 2500}},
    .tolerance = 1e-12,
    .run = run_kernel,
};
