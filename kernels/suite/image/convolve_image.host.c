#include "../host.h"

void convolve_image(int width, int height, int side, const float *in, const float *filter, float *out);

static void run_kernel(SuiteRun *run) {
    const int width = run->size[0], height = run->size[1], side = run->size[2];
    INPUT(in, F32, (width + side - 1) * (height + side - 1), UNIFORM(0, 1));
    INPUT(filter, F32, side * side, UNIFORM(0, 1));
    OUTPUT(out, F32, width * height);
    if (run->mode == SUITE_CPU)
        convolve_image(width, height, side, in, filter, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(convolve_image_kernel, grid2(width, height), width, height, side, in, filter, out);
}

const SuiteKernel suite_kernel = {
    .name = "convolve_image",
    .family = "convolution",
    .params = {"width", "height", "side"},
    .sizes = {{24, 20, 3}, {100, 80, 5}, {512, 512, 3}, {640, 480, 11}, {2600, 1900, 7}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
