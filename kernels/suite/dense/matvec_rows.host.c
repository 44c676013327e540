#include "../host.h"

void matvec_rows(int rows, int cols, const double a[rows][cols], const double x[cols], double y[rows]);

static void run_kernel(SuiteRun *run) {
    const int rows = run->size[0], cols = run->size[1];
    INPUT(a, F64, rows * cols, UNIFORM(-1, 1));
    INPUT(x, F64, cols, UNIFORM(-1, 1));
    OUTPUT(y, F64, rows);
    if (run->mode == SUITE_CPU)
        matvec_rows(rows, cols, a, x, y);
    if (run->mode == SUITE_GPU)
        LAUNCH(matvec_rows_kernel, grid1(rows), rows, cols, a, x, y);
}

const SuiteKernel suite_kernel = {
    .name = "matvec_rows",
    .family = "matvec",
    .params = {"rows", "cols"},
    .sizes = {{50, 70}, {300, 250}, {1024, 1024}, {20000, 300}, {4500, 5000}},
    .tolerance = 1e-12,
    .run = run_kernel,
};
