#include "../host.h"

void max_pool(int channels, int height, int width, const float *in, float *out);

static void run_kernel(SuiteRun *run) {
    const int channels = run->size[0], height = run->size[1], width = run->size[2];
    INPUT(in, F32, 4 * channels * height * width, UNIFORM(-1, 1));
    OUTPUT(out, F32, channels * height * width);
    if (run->mode == SUITE_CPU)
        max_pool(channels, height, width, in, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(max_pool_kernel, grid3(width, height, channels), channels, height, width, in, out);
}

const SuiteKernel suite_kernel = {
    .name = "max_pool",
    .family = "pooling",
    .params = {"channels", "height", "width"},
    .sizes = {{4, 14, 14}, {32, 26, 26}, {64, 56, 56}, {128, 104, 104}, {96, 256, 320}},
    .run = run_kernel,
};
