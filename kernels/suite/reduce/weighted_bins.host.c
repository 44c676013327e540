#include "../host.h"

void weighted_bins(int n, int bins, const double *value, const double *weight, double *total);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0], bins = run->size[1];
    INPUT(value, F64, n, BELL(0, 1));
    INPUT(weight, F64, n, UNIFORM(0, 1));
    INOUT(total, F64, bins, ZERO);
    if (run->mode == SUITE_CPU)
        weighted_bins(n, bins, value, weight, total);
    if (run->mode == SUITE_GPU)
        LAUNCH(weighted_bins_kernel, grid1(n), n, bins, value, weight, total);
}

const SuiteKernel suite_kernel = {
    .name = "weighted_bins",
    .family = "histogram",
    .params = {"n", "bins"},
    .sizes = {{2000, 32}, {40000, 100}, {500000, 4096}, {3000000, 64}, {12000000, 20000}},
    .tolerance = 1e-10,
    .run = run_kernel,
};
