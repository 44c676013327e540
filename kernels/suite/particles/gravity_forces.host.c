#include "../host.h"

void gravity_forces(int n, const float *x, const float *y, const float *z, const float *mass, float *ax,
                    float *ay, float *az);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(x, F32, n, UNIFORM(-1, 1));
    INPUT(y, F32, n, UNIFORM(-1, 1));
    INPUT(z, F32, n, UNIFORM(-1, 1));
    INPUT(mass, F32, n, UNIFORM(0, 1));
    OUTPUT(ax, F32, n);
    OUTPUT(ay, F32, n);
    OUTPUT(az, F32, n);
    if (run->mode == SUITE_CPU)
        gravity_forces(n, x, y, z, mass, ax, ay, az);
    if (run->mode == SUITE_GPU)
        LAUNCH(gravity_forces_kernel, grid1(n), n, x, y, z, mass, ax, ay, az);
}

const SuiteKernel suite_kernel = {
    .name = "gravity_forces",
    .family = "nbody",
    .params = {"n"},
    .sizes = {{32}, {200}, {1024}, {6000}, {20000}},
    .tolerance = 1e-4, /* float sums of n terms that mostly cancel */
    .run = run_kernel,
};
