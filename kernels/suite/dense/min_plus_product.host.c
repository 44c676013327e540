#include "../host.h"

void min_plus_product(int n, const int direct[n][n], int two_legs[n][n]);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(direct, I32, n * n, UNIFORM(1, 10000));
    OUTPUT(two_legs, I32, n * n);
    if (run->mode == SUITE_CPU)
        min_plus_product(n, direct, two_legs);
    if (run->mode == SUITE_GPU)
        LAUNCH(min_plus_product_kernel, grid2(n, n), n, direct, two_legs);
}

const SuiteKernel suite_kernel = {
    .name = "min_plus_product",
    .family = "shortest_paths",
    .params = {"n"},
    .sizes = {{16}, {60}, {150}, {320}, {560}},
    .run = run_kernel,
};
