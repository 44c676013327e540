#include "../host.h"

int count_in_range(int n, const int *values, int low, int high);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(values, I32, n, UNIFORM(0, 1000));
    OUTPUT(count, I32, 1);
    const int low = 200, high = 650;
    if (run->mode == SUITE_CPU)
        *(int *)count = count_in_range(n, values, low, high);
    if (run->mode == SUITE_GPU) {
        CLEAR(count, int, 1);
        LAUNCH(count_in_range_kernel, grid1(n), n, values, low, high, count);
    }
}

const SuiteKernel suite_kernel = {
    .name = "count_in_range",
    .family = "count",
    .params = {"n"},
    .sizes = {{12000}, {200000}, {2097152}, {10000000}, {45000000}},
    .run = run_kernel,
};
