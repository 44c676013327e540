#include "../host.h"

float largest_change(int n, const float *before, const float *after);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(before, F32, n, UNIFORM(-1, 1));
    INPUT(after, F32, n, UNIFORM(-1, 1));
    OUTPUT(largest, F32, 1);
    if (run->mode == SUITE_CPU)
        *(float *)largest = largest_change(n, before, after);
    if (run->mode == SUITE_GPU) {
        CLEAR(largest, float, 1);
        LAUNCH(largest_change_kernel, grid1(n), n, before, after, largest);
    }
}

const SuiteKernel suite_kernel = {
    .name = "largest_change",
    .family = "maximum",
    .params = {"n"},
    .sizes = {{3000}, {70000}, {1048576}, {5000000}, {22000000}},
    .run = run_kernel,
};
