#include "../host.h"

double squared_error(int rows, int cols, const double a[rows][cols], const double b[rows][cols]);

static void run_kernel(SuiteRun *run) {
    const int rows = run->size[0], cols = run->size[1];
    INPUT(a, F64, rows * cols, UNIFORM(-1, 1));
    INPUT(b, F64, rows * cols, UNIFORM(-1, 1));
    OUTPUT(sum, F64, 1);
    if (run->mode == SUITE_CPU)
        *(double *)sum = squared_error(rows, cols, a, b);
    if (run->mode == SUITE_GPU) {
        CLEAR(sum, double, 1);
        LAUNCH(squared_error_kernel, grid2(cols, rows), rows, cols, a, b, sum);
    }
}

const SuiteKernel suite_kernel = {
    .name = "squared_error",
    .family = "sum",
    .params = {"rows", "cols"},
    .sizes = {{50, 60}, {300, 200}, {1024, 512}, {900, 3500}, {3600, 3200}},
    .tolerance = 1e-10,
    .run = run_kernel,
};
