#include "../host.h"

void solve_many(int n, int rhs, const float l[n][n], const float b[n][rhs], float x[n][rhs]);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0], rhs = run->size[1];
    INPUT(l, F32, n * n, DOMINANT(n));
    INPUT(b, F32, n * rhs, UNIFORM(-1, 1));
    OUTPUT(x, F32, n * rhs);
    if (run->mode == SUITE_CPU)
        solve_many(n, rhs, l, b, x);
    if (run->mode == SUITE_GPU)
        LAUNCH(solve_many_kernel, grid1(rhs), n, rhs, l, b, x);
}

const SuiteKernel suite_kernel = {
    .name = "solve_many",
    .family = "triangular_solve",
    .params = {"n", "rhs"},
    .sizes = {{16, 20}, {50, 64}, {100, 500}, {400, 300}, {200, 9000}},
    .tolerance = 1e-4, /* float sums of n terms, fused or not */
    .run = run_kernel,
};
