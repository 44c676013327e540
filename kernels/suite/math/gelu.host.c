#include "../host.h"

void gelu(int n, const float *in, float *out);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(in, F32, n, BELL(-4, 4));
    OUTPUT(out, F32, n);
    if (run->mode == SUITE_CPU)
        gelu(n, in, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(gelu_kernel, grid1(n), n, in, out);
}

const SuiteKernel suite_kernel = {
    .name = "gelu",
    .family = "activation",
    .params = {"n"},
    .sizes = {{200}, {4096}, {80000}, {1000000}, {10000000}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
