#include "../host.h"

void ell_spmv(int rows, int width, const int *restrict column, const float *restrict value,
              const float *restrict x, float *restrict y);

static void run_kernel(SuiteRun *run) {
    const int rows = run->size[0], width = run->size[1];
    INPUT(column, I32, rows * width, UNIFORM(0, rows));
    INPUT(value, F32, rows * width, UNIFORM(-1, 1));
    INPUT(x, F32, rows, UNIFORM(-1, 1));
    OUTPUT(y, F32, rows);
    if (run->mode == SUITE_CPU)
        ell_spmv(rows, width, column, value, x, y);
    if (run->mode == SUITE_GPU)
        LAUNCH(ell_spmv_kernel, grid1(rows), rows, width, column, value, x, y);
}

const SuiteKernel suite_kernel = {
    .name = "ell_spmv",
    .family = "spmv",
    .params = {"rows", "width"},
    .sizes = {{300, 9}, {4000, 16}, {50000, 12}, {262144, 27}, {2000000, 9}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
