#include "../host.h"

void unfold_patches(int channels, int height, int width, const float *image, float *columns);

static void run_kernel(SuiteRun *run) {
    const int channels = run->size[0], height = run->size[1], width = run->size[2];
    INPUT(image, F32, channels * height * width, UNIFORM(0, 1));
    OUTPUT(columns, F32, channels * 9 * height * width);
    if (run->mode == SUITE_CPU)
        unfold_patches(channels, height, width, image, columns);
    if (run->mode == SUITE_GPU)
        LAUNCH(unfold_patches_kernel, grid3(width, height, channels * 9), channels, height, width, image,
               columns);
}

const SuiteKernel suite_kernel = {
    .name = "unfold_patches",
    .family = "unfold",
    .params = {"channels", "height", "width"},
    .sizes = {{2, 12, 14}, {3, 48, 48}, {32, 52, 52}, {64, 80, 100}, {48, 256, 256}},
    .run = run_kernel,
};
