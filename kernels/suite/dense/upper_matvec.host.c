#include "../host.h"

void upper_matvec(int n, const double *u, const double *x, double *y);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(u, F64, n * n, UNIFORM(-1, 1));
    INPUT(x, F64, n, UNIFORM(-1, 1));
    OUTPUT(y, F64, n);
    if (run->mode == SUITE_CPU)
        upper_matvec(n, u, x, y);
    if (run->mode == SUITE_GPU)
        LAUNCH(upper_matvec_kernel, grid1(n), n, u, x, y);
}

const SuiteKernel suite_kernel = {
    .name = "upper_matvec",
    .family = "matvec",
    .params = {"n"},
    .sizes = {{80}, {350}, {1000}, {2048}, {5000}},
    .tolerance = 1e-12,
    .run = run_kernel,
};
