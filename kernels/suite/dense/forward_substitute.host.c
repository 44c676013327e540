#include "../host.h"

void forward_substitute(int n, const double *l, const double *b, double *x);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(l, F64, n * n, UNIFORM(-0.02, 0.02));
    INPUT(b, F64, n, UNIFORM(-1, 1));
    OUTPUT(x, F64, n);
    if (run->mode == SUITE_CPU)
        forward_substitute(n, l, b, x);
    if (run->mode == SUITE_GPU) {
        LAUNCH(forward_substitute_copy, grid1(n), n, b, x);
        for (int k = 0; k < n - 1; k++)
            LAUNCH(forward_substitute_step, grid1(n - k - 1), n, k, l, x);
    }
}

const SuiteKernel suite_kernel = {
    .name = "forward_substitute",
    .family = "triangular_solve",
    .params = {"n"},
    .sizes = {{70}, {300}, {1000}, {2048}, {4500}},
    .tolerance = 1e-11,
    .run = run_kernel,
};
