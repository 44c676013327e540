#include "../host.h"

void rms_normalise(int tokens, int width, const float *restrict gain, const float *restrict in,
                   float *restrict out);

static void run_kernel(SuiteRun *run) {
    const int tokens = run->size[0], width = run->size[1];
    INPUT(gain, F32, width, UNIFORM(0.5, 1.5));
    INPUT(in, F32, tokens * width, BELL(-3, 3));
    OUTPUT(out, F32, tokens * width);
    if (run->mode == SUITE_CPU)
        rms_normalise(tokens, width, gain, in, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(rms_normalise_kernel, grid1(tokens), tokens, width, gain, in, out);
}

const SuiteKernel suite_kernel = {
    .name = "rms_normalise",
    .family = "normalisation",
    .params = {"tokens", "width"},
    .sizes = {{20, 96}, {128, 384}, {700, 768}, {50000, 64}, {5000, 4096}},
    .tolerance = 1e-4, /* float sums of `width` terms */
    .run = run_kernel,
};
