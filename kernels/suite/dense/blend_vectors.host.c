#include "../host.h"

void blend_vectors(int n, double a, const double *x, double b, const double *y, double *z);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(x, F64, n, UNIFORM(-1, 1));
    INPUT(y, F64, n, UNIFORM(-1, 1));
    OUTPUT(z, F64, n);
    const double a = 0.3, b = 1.7;
    if (run->mode == SUITE_CPU)
        blend_vectors(n, a, x, b, y, z);
    if (run->mode == SUITE_GPU)
        LAUNCH(blend_vectors_kernel, grid1(n), n, a, x, b, y, z);
}

const SuiteKernel suite_kernel = {
    .name = "blend_vectors",
    .family = "vector_update",
    .params = {"n"},
    .sizes = {{2500}, {40000}, {500000}, {3000000}, {10000000}},
    .tolerance = 1e-13,
    .run = run_kernel,
};
