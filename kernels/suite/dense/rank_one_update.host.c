#include "../host.h"

void rank_one_update(int m, int n, double alpha, const double u[m], const double v[n], double a[m][n]);

static void run_kernel(SuiteRun *run) {
    const int m = run->size[0], n = run->size[1];
    INPUT(u, F64, m, UNIFORM(-1, 1));
    INPUT(v, F64, n, UNIFORM(-1, 1));
    INOUT(a, F64, m * n, UNIFORM(-1, 1));
    const double alpha = 0.5;
    if (run->mode == SUITE_CPU)
        rank_one_update(m, n, alpha, u, v, a);
    if (run->mode == SUITE_GPU)
        LAUNCH(rank_one_update_kernel, grid2(n, m), m, n, alpha, u, v, a);
}

const SuiteKernel suite_kernel = {
    .name = "rank_one_update",
    .family = "rank_update",
    .params = {"m", "n"},
    .sizes = {{70, 90}, {256, 256}, {1100, 600}, {1500, 2300}, {4400, 4000}},
    .tolerance = 1e-13,
    .run = run_kernel,
};
