#include "../host.h"

void common_divisors(int n, const int *first, const int *second, int *divisor);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(first, I32, n, UNIFORM(1, 1.8e9));
    INPUT(second, I32, n, UNIFORM(1, 1.8e9));
    OUTPUT(divisor, I32, n);
    if (run->mode == SUITE_CPU)
        common_divisors(n, first, second, divisor);
    if (run->mode == SUITE_GPU)
        LAUNCH(common_divisors_kernel, grid1(n), n, first, second, divisor);
}

const SuiteKernel suite_kernel = {
    .name = "common_divisors",
    .family = "euclid",
    .params = {"n"},
    .sizes = {{60}, {1000}, {20000}, {262144}, {2000000}},
    .run = run_kernel,
};
