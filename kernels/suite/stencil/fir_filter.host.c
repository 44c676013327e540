#include "../host.h"

void fir_filter(int n, int taps, const float *in, const float *weight, float *out);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0], taps = run->size[1];
    INPUT(in, F32, n + taps - 1, UNIFORM(-1, 1));
    INPUT(weight, F32, taps, UNIFORM(-1, 1));
    OUTPUT(out, F32, n);
    if (run->mode == SUITE_CPU)
        fir_filter(n, taps, in, weight, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(fir_filter_kernel, grid1(n), n, taps, in, weight, out);
}

const SuiteKernel suite_kernel = {
    .name = "fir_filter",
    .family = "convolution",
    .params = {"n", "taps"},
    .sizes = {{400, 12}, {8000, 31}, {48000, 128}, {3000000, 9}, {2000000, 101}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
