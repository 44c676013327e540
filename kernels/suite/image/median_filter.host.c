#include "../host.h"

void median_filter(int width, int height, const uint8_t in[height][width], uint8_t out[height][width]);

static void run_kernel(SuiteRun *run) {
    const int width = run->size[0], height = run->size[1];
    INPUT(in, U8, width * height, UNIFORM(0, 256));
    INOUT(out, U8, width * height, ZERO);
    if (run->mode == SUITE_CPU)
        median_filter(width, height, in, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(median_filter_kernel, grid2(width - 2, height - 2), width, height, in, out);
}

const SuiteKernel suite_kernel = {
    .name = "median_filter",
    .family = "median",
    .params = {"width", "height"},
    .sizes = {{14, 12}, {64, 48}, {256, 256}, {800, 600}, {1920, 1080}},
    .run = run_kernel,
};
