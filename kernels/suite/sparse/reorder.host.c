#include "../host.h"

void reorder(int n, const int *order, const double *in, double *out);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(order, I32, n, PERMUTATION);
    INPUT(in, F64, n, UNIFORM(-1, 1));
    OUTPUT(out, F64, n);
    if (run->mode == SUITE_CPU)
        reorder(n, order, in, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(reorder_kernel, grid1(n), n, order, in, out);
}

const SuiteKernel suite_kernel = {
    .name = "reorder",
    .family = "gather",
    .params = {"n"},
    .sizes = {{4000}, {60000}, {524288}, {3000000}, {10000000}},
    .run = run_kernel,
};
