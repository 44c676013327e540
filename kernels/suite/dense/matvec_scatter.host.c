#include "../host.h"

void matvec_scatter(int rows, int cols, const double *a, const double *x, double *y);

static void run_kernel(SuiteRun *run) {
    const int rows = run->size[0], cols = run->size[1];
    INPUT(a, F64, rows * cols, UNIFORM(-1, 1));
    INPUT(x, F64, rows, UNIFORM(-1, 1));
    OUTPUT(y, F64, cols);
    if (run->mode == SUITE_CPU)
        matvec_scatter(rows, cols, a, x, y);
    if (run->mode == SUITE_GPU) {
        LAUNCH(matvec_scatter_clear, grid1(cols), cols, y);
        LAUNCH(matvec_scatter_add, grid2(cols, rows), rows, cols, a, x, y);
    }
}

const SuiteKernel suite_kernel = {
    .name = "matvec_scatter",
    .family = "matvec",
    .params = {"rows", "cols"},
    .sizes = {{80, 90}, {400, 300}, {900, 1200}, {8000, 600}, {4000, 4200}},
    .tolerance = 1e-11,
    .run = run_kernel,
};
