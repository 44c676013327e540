#include "../host.h"

void conduct_3d(int n, int steps, const double rate[n][n][n], double u[n][n][n], double next[n][n][n]);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0], steps = run->size[1];
    INPUT(rate, F64, n * n * n, UNIFORM(0.05, 0.15));
    INOUT(u, F64, n * n * n, UNIFORM(1, 2));
    INOUT(next, F64, n * n * n, ZERO);
    if (run->mode == SUITE_CPU)
        conduct_3d(n, steps, rate, u, next);
    if (run->mode == SUITE_GPU) {
        for (int t = 0; t < steps; t++) {
            LAUNCH(conduct_3d_step, grid3(n - 2, n - 2, n - 2), n, rate, u, next);
            LAUNCH(conduct_3d_copy, grid3(n - 2, n - 2, n - 2), n, next, u);
        }
    }
}

const SuiteKernel suite_kernel = {
    .name = "conduct_3d",
    .family = "diffusion",
    .params = {"n", "steps"},
    .sizes = {{12, 2}, {30, 10}, {64, 20}, {110, 25}, {190, 6}},
    .tolerance = 1e-11,
    .run = run_kernel,
};
