#include "../host.h"

void lu_factor(int n, const double a[n][n], double lu[n][n]);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(a, F64, n * n, DOMINANT(n));
    OUTPUT(lu, F64, n * n);
    if (run->mode == SUITE_CPU)
        lu_factor(n, a, lu);
    if (run->mode == SUITE_GPU) {
        LAUNCH(lu_factor_copy, grid2(n, n), n, a, lu);
        for (int k = 0; k < n - 1; k++) {
            LAUNCH(lu_factor_scale, grid1(n - k - 1), n, k, lu);
            LAUNCH(lu_factor_update, grid2(n - k - 1, n - k - 1), n, k, lu);
        }
    }
}

const SuiteKernel suite_kernel = {
    .name = "lu_factor",
    .family = "elimination",
    .params = {"n"},
    .sizes = {{24}, {90}, {256}, {600}, {950}},
    .tolerance = 1e-11,
    .run = run_kernel,
};
