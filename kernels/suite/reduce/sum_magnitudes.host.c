#include "../host.h"

float sum_magnitudes(int n, const float *x);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(x, F32, n, UNIFORM(-1, 1));
    OUTPUT(sum, F32, 1);
    if (run->mode == SUITE_CPU)
        *(float *)sum = sum_magnitudes(n, x);
    if (run->mode == SUITE_GPU) {
        CLEAR(sum, float, 1);
        LAUNCH(sum_magnitudes_kernel, grid1(n), n, x, sum);
    }
}

const SuiteKernel suite_kernel = {
    .name = "sum_magnitudes",
    .family = "sum",
    .params = {"n"},
    .sizes = {{3000}, {50000}, {262144}, {1500000}, {6000000}},
    .tolerance = 5e-4, /* a float sum in another order */
    .run = run_kernel,
};
