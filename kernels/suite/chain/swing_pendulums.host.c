#include "../host.h"

void swing_pendulums(int n, int steps, double dt, const double *start, const double *torque, double *end);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0], steps = run->size[1];
    INPUT(start, F64, n, UNIFORM(-1, 1));
    INPUT(torque, F64, n, UNIFORM(-0.2, 0.2));
    OUTPUT(end, F64, n);
    const double dt = 0.01;
    if (run->mode == SUITE_CPU)
        swing_pendulums(n, steps, dt, start, torque, end);
    if (run->mode == SUITE_GPU)
        LAUNCH(swing_pendulums_kernel, grid1(n), n, steps, dt, start, torque, end);
}

const SuiteKernel suite_kernel = {
    .name = "swing_pendulums",
    .family = "ode",
    .params = {"n", "steps"},
    .sizes = {{8, 12}, {64, 100}, {300, 1000}, {65536, 20}, {2000, 2500}},
    .tolerance = 1e-9,
    .run = run_kernel,
};
