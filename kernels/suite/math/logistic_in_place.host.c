#include "../host.h"

void logistic_in_place(int n, float *x);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INOUT(x, F32, n, BELL(-6, 6));
    if (run->mode == SUITE_CPU)
        logistic_in_place(n, x);
    if (run->mode == SUITE_GPU)
        LAUNCH(logistic_in_place_kernel, grid1(n), n, x);
}

const SuiteKernel suite_kernel = {
    .name = "logistic_in_place",
    .family = "activation",
    .params = {"n"},
    .sizes = {{500}, {10000}, {262144}, {2500000}, {25000000}},
    .tolerance = 1e-6,
    .run = run_kernel,
};
