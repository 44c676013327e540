#include "../host.h"

void saxpy(int n, float alpha, const float *restrict x, float *restrict y);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(x, F32, n, UNIFORM(-1, 1));
    INOUT(y, F32, n, UNIFORM(-1, 1));
    const float alpha = 0.75f;
    if (run->mode == SUITE_CPU)
        saxpy(n, alpha, x, y);
    if (run->mode == SUITE_GPU)
        LAUNCH(saxpy_kernel, grid1(n), n, alpha, x, y);
}

const SuiteKernel suite_kernel = {
    .name = "saxpy",
    .family = "vector_update",
    .params = {"n"},
    .sizes = {{6000}, {100000}, {1048576}, {6000000}, {20000000}},
    .tolerance = 1e-6,
    .run = run_kernel,
};
