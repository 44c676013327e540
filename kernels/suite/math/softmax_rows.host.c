#include "../host.h"

void softmax_rows(int rows, int cols, const float *scores, float *out);

static void run_kernel(SuiteRun *run) {
    const int rows = run->size[0], cols = run->size[1];
    INPUT(scores, F32, rows * cols, BELL(-5, 5));
    OUTPUT(out, F32, rows * cols);
    if (run->mode == SUITE_CPU)
        softmax_rows(rows, cols, scores, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(softmax_rows_kernel, grid1(rows), rows, cols, scores, out);
}

const SuiteKernel suite_kernel = {
    .name = "softmax_rows",
    .family = "softmax",
    .params = {"rows", "cols"},
    .sizes = {{30, 10}, {64, 200}, {512, 512}, {200000, 20}, {4000, 5000}},
    .tolerance = 1e-4, /* float sums of `cols` terms */
    .run = run_kernel,
};
