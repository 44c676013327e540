#include "../host.h"

void transpose(int rows, int cols, const float *restrict a, float *restrict b);

static void run_kernel(SuiteRun *run) {
    const int rows = run->size[0], cols = run->size[1];
    INPUT(a, F32, rows * cols, UNIFORM(-1, 1));
    OUTPUT(b, F32, rows * cols);
    if (run->mode == SUITE_CPU)
        transpose(rows, cols, a, b);
    if (run->mode == SUITE_GPU)
        LAUNCH(transpose_kernel, grid2(rows, cols), rows, cols, a, b);
}

const SuiteKernel suite_kernel = {
    .name = "transpose",
    .family = "transpose",
    .params = {"rows", "cols"},
    .sizes = {{60, 70}, {300, 200}, {1024, 1024}, {1500, 2500}, {5000, 4200}},
    .run = run_kernel,
};
