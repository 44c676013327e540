#include "../host.h"

void solve_3x3(int count, const double *a, const double *b, double *x);

static void run_kernel(SuiteRun *run) {
    const int count = run->size[0];
    INPUT(a, F64, count * 9, DOMINANT(3));
    INPUT(b, F64, count * 3, UNIFORM(-1, 1));
    OUTPUT(x, F64, count * 3);
    if (run->mode == SUITE_CPU)
        solve_3x3(count, a, b, x);
    if (run->mode == SUITE_GPU)
        LAUNCH(solve_3x3_kernel, grid1(count), count, a, b, x);
}

const SuiteKernel suite_kernel = {
    .name = "solve_3x3",
    .family = "cramer",
    .params = {"count"},
    .sizes = {{300}, {5000}, {60000}, {400000}, {1500000}},
    .tolerance = 1e-12,
    .run = run_kernel,
};
