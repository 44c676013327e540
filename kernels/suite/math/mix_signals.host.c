#include "../host.h"

void mix_signals(int n, const float *restrict a, const float *restrict b, float *restrict out);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(a, F32, 2 * n, UNIFORM(-1, 1));
    INPUT(b, F32, 2 * n, UNIFORM(-1, 1));
    OUTPUT(out, F32, 2 * n);
    if (run->mode == SUITE_CPU)
        mix_signals(n, a, b, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(mix_signals_kernel, grid1(n), n, a, b, out);
}

const SuiteKernel suite_kernel = {
    .name = "mix_signals",
    .family = "complex_product",
    .params = {"n"},
    .sizes = {{2000}, {32768}, {400000}, {2500000}, {9000000}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
