#include "../host.h"

void heat_rod(int n, int steps, double rate, double *u, double *next);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0], steps = run->size[1];
    INOUT(u, F64, n, UNIFORM(1, 2));
    INOUT(next, F64, n, ZERO);
    const double rate = 0.2;
    if (run->mode == SUITE_CPU)
        heat_rod(n, steps, rate, u, next);
    if (run->mode == SUITE_GPU) {
        for (int t = 0; t < steps; t++) {
            LAUNCH(heat_rod_step, grid1(n - 2), n, rate, u, next);
            LAUNCH(heat_rod_copy, grid1(n - 2), n, next, u);
        }
    }
}

const SuiteKernel suite_kernel = {
    .name = "heat_rod",
    .family = "diffusion",
    .params = {"n", "steps"},
    .sizes = {{500, 6}, {2000, 100}, {65536, 50}, {400000, 150}, {6000000, 10}},
    .tolerance = 1e-11,
    .run = run_kernel,
};
