#include "../host.h"

void poisson_sweeps(int rows, int cols, int steps, const double f[rows][cols], double u[rows][cols],
                    double v[rows][cols]);

static void run_kernel(SuiteRun *run) {
    const int rows = run->size[0], cols = run->size[1], steps = run->size[2];
    INPUT(f, F64, rows * cols, UNIFORM(-1, 1));
    INOUT(u, F64, rows * cols, UNIFORM(0, 1));
    INOUT(v, F64, rows * cols, UNIFORM(0, 1));
    if (run->mode == SUITE_CPU)
        poisson_sweeps(rows, cols, steps, f, u, v);
    if (run->mode == SUITE_GPU) {
        for (int t = 0; t < steps; t++) {
            LAUNCH(poisson_sweeps_kernel, grid2(cols - 2, rows - 2), rows, cols, f, u, v);
            LAUNCH(poisson_sweeps_kernel, grid2(cols - 2, rows - 2), rows, cols, f, v, u);
        }
    }
}

const SuiteKernel suite_kernel = {
    .name = "poisson_sweeps",
    .family = "diffusion",
    .params = {"rows", "cols", "steps"},
    .sizes = {{30, 34, 2}, {100, 120, 20}, {256, 256, 100}, {900, 700, 60}, {2200, 2000, 120}},
    .tolerance = 1e-11,
    .run = run_kernel,
};
