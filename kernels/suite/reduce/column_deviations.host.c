#include "../host.h"

void column_deviations(int rows, int cols, const double x[rows][cols], double mean[cols],
                       double deviation[cols]);

static void run_kernel(SuiteRun *run) {
    const int rows = run->size[0], cols = run->size[1];
    INPUT(x, F64, rows * cols, UNIFORM(0, 1));
    OUTPUT(mean, F64, cols);
    OUTPUT(deviation, F64, cols);
    if (run->mode == SUITE_CPU)
        column_deviations(rows, cols, x, mean, deviation);
    if (run->mode == SUITE_GPU)
        LAUNCH(column_deviations_kernel, grid1(cols), rows, cols, x, mean, deviation);
}

const SuiteKernel suite_kernel = {
    .name = "column_deviations",
    .family = "column_statistics",
    .params = {"rows", "cols"},
    .sizes = {{50, 30}, {500, 64}, {4000, 200}, {600, 5000}, {9000, 1500}},
    .tolerance = 1e-12,
    .run = run_kernel,
};
