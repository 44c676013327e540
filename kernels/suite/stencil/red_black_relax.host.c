#include "../host.h"

void red_black_relax(int n, int steps, double omega, double u[n][n]);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0], steps = run->size[1];
    INOUT(u, F64, n * n, UNIFORM(1, 2));
    const double omega = 1.5;
    if (run->mode == SUITE_CPU)
        red_black_relax(n, steps, omega, u);
    if (run->mode == SUITE_GPU) {
        for (int t = 0; t < steps; t++)
            for (int colour = 0; colour < 2; colour++)
                LAUNCH(red_black_relax_kernel, grid2(n - 2, n - 2), n, colour, omega, u);
    }
}

const SuiteKernel suite_kernel = {
    .name = "red_black_relax",
    .family = "diffusion",
    .params = {"n", "steps"},
    .sizes = {{34, 2}, {130, 10}, {402, 30}, {1026, 25}, {3000, 4}},
    .tolerance = 1e-11,
    .run = run_kernel,
};
