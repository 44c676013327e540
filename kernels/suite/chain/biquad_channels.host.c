#include "../host.h"

void biquad_channels(int channels, int samples, const float *in, float *out);

static void run_kernel(SuiteRun *run) {
    const int channels = run->size[0], samples = run->size[1];
    INPUT(in, F32, channels * samples, UNIFORM(-1, 1));
    OUTPUT(out, F32, channels * samples);
    if (run->mode == SUITE_CPU)
        biquad_channels(channels, samples, in, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(biquad_channels_kernel, grid1(channels), channels, samples, in, out);
}

const SuiteKernel suite_kernel = {
    .name = "biquad_channels",
    .family = "recursive_filter",
    .params = {"channels", "samples"},
    .sizes = {{2, 512}, {8, 4800}, {64, 8000}, {4000, 1000}, {256, 80000}},
    .tolerance = 1e-4, /* float rounding is fed back */
    .run = run_kernel,
};
