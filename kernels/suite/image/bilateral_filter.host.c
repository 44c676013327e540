#include "../host.h"

void bilateral_filter(int width, int height, float sharpness, const float in[height][width],
                      float out[height][width]);

static void run_kernel(SuiteRun *run) {
    const int width = run->size[0], height = run->size[1];
    INPUT(in, F32, width * height, UNIFORM(0, 1));
    INOUT(out, F32, width * height, ZERO);
    const float sharpness = 8.0f;
    if (run->mode == SUITE_CPU)
        bilateral_filter(width, height, sharpness, in, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(bilateral_filter_kernel, grid2(width - 4, height - 4), width, height, sharpness, in, out);
}

const SuiteKernel suite_kernel = {
    .name = "bilateral_filter",
    .family = "bilateral",
    .params = {"width", "height"},
    .sizes = {{10, 9}, {40, 30}, {128, 128}, {400, 300}, {1280, 960}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
