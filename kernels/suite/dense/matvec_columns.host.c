#include "../host.h"

void matvec_columns(int rows, int cols, const float *a, const float *x, float *y);

static void run_kernel(SuiteRun *run) {
    const int rows = run->size[0], cols = run->size[1];
    INPUT(a, F32, rows * cols, UNIFORM(-1, 1));
    INPUT(x, F32, rows, UNIFORM(-1, 1));
    OUTPUT(y, F32, cols);
    if (run->mode == SUITE_CPU)
        matvec_columns(rows, cols, a, x, y);
    if (run->mode == SUITE_GPU)
        LAUNCH(matvec_columns_kernel, grid1(cols), rows, cols, a, x, y);
}

const SuiteKernel suite_kernel = {
    .name = "matvec_columns",
    .family = "matvec",
    .params = {"rows", "cols"},
    .sizes = {{60, 50}, {200, 400}, {1024, 1024}, {700, 9000}, {5000, 5500}},
    .tolerance = 1e-4, /* float sums of `rows` terms, fused or not */
    .run = run_kernel,
};
