#include "../host.h"

void resize_bilinear(int in_width, int in_height, int width, int height, const float *in, float *out);

static void run_kernel(SuiteRun *run) {
    const int in_width = run->size[0], in_height = run->size[1], width = run->size[2], height = run->size[3];
    INPUT(in, F32, in_width * in_height, UNIFORM(0, 1));
    OUTPUT(out, F32, width * height);
    if (run->mode == SUITE_CPU)
        resize_bilinear(in_width, in_height, width, height, in, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(resize_bilinear_kernel, grid2(width, height), in_width, width, height,
               (float)(in_width - 1) / (float)width, (float)(in_height - 1) / (float)height, in, out);
}

const SuiteKernel suite_kernel = {
    .name = "resize_bilinear",
    .family = "resample",
    .params = {"in_width", "in_height", "width", "height"},
    .sizes = {{50, 40, 36, 30},
              {100, 100, 224, 224},
              {1920, 1080, 608, 416},
              {1000, 700, 2048, 1536},
              {3000, 2400, 4800, 3600}},
    .tolerance = 2e-3, /* a float coordinate in the thousands, fused or not */
    .run = run_kernel,
};
