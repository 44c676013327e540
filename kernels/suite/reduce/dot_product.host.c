#include "../host.h"

double dot_product(int n, const double *x, const double *y);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(x, F64, n, UNIFORM(0, 1));
    INPUT(y, F64, n, UNIFORM(0, 1));
    OUTPUT(sum, F64, 1);
    if (run->mode == SUITE_CPU)
        *(double *)sum = dot_product(n, x, y);
    if (run->mode == SUITE_GPU) {
        CLEAR(sum, double, 1);
        LAUNCH(dot_product_kernel, grid1(n), n, x, y, sum);
    }
}

const SuiteKernel suite_kernel = {
    .name = "dot_product",
    .family = "sum",
    .params = {"n"},
    .sizes = {{3000}, {65536}, {700000}, {4000000}, {12000000}},
    .tolerance = 1e-10,
    .run = run_kernel,
};
