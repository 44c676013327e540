#include "../host.h"

void csr_random(int rows, const int *row_start, const int *column, const double *value, const double *x,
                double *y);

static void run_kernel(SuiteRun *run) {
    const int rows = run->size[0];
    INPUT(row_start, I32, rows + 1, OFFSETS(24, 16));
    INPUT(column, I32, rows * 24, UNIFORM(0, rows));
    INPUT(value, F64, rows * 24, UNIFORM(-1, 1));
    INPUT(x, F64, rows, UNIFORM(-1, 1));
    OUTPUT(y, F64, rows);
    if (run->mode == SUITE_CPU)
        csr_random(rows, row_start, column, value, x, y);
    if (run->mode == SUITE_GPU)
        LAUNCH(csr_random_kernel, grid1(rows), rows, row_start, column, value, x, y);
}

const SuiteKernel suite_kernel = {
    .name = "csr_random",
    .family = "spmv",
    .params = {"rows"},
    .sizes = {{150}, {2500}, {32768}, {200000}, {700000}},
    .tolerance = 1e-12,
    .run = run_kernel,
};
