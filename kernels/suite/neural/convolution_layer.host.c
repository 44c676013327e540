#include "../host.h"

void convolution_layer(int filters, int channels, int side, const float *in, const float *weight,
                       const float *bias, float *out);

static void run_kernel(SuiteRun *run) {
    const int filters = run->size[0], channels = run->size[1], side = run->size[2];
    INPUT(in, F32, channels * (side + 2) * (side + 2), UNIFORM(0, 1));
    INPUT(weight, F32, filters * channels * 9, UNIFORM(-1, 1));
    INPUT(bias, F32, filters, UNIFORM(-1, 1));
    OUTPUT(out, F32, filters * side * side);
    if (run->mode == SUITE_CPU)
        convolution_layer(filters, channels, side, in, weight, bias, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(convolution_layer_kernel, grid3(side, side, filters), filters, channels, side, in, weight,
               bias, out);
}

const SuiteKernel suite_kernel = {
    .name = "convolution_layer",
    .family = "convolution",
    .params = {"filters", "channels", "side"},
    .sizes = {{3, 2, 8}, {8, 3, 28}, {32, 16, 26}, {16, 8, 208}, {128, 64, 52}},
    .tolerance = 1e-4, /* float sums of 9 * channels terms */
    .run = run_kernel,
};
