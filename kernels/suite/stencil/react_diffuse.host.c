#include "../host.h"

void react_diffuse(int width, int height, float feed, float decay, const float *u, const float *v,
                   float *next_u, float *next_v);

static void run_kernel(SuiteRun *run) {
    const int width = run->size[0], height = run->size[1];
    INPUT(u, F32, width * height, UNIFORM(0, 1));
    INPUT(v, F32, width * height, UNIFORM(0, 1));
    INOUT(next_u, F32, width * height, ZERO);
    INOUT(next_v, F32, width * height, ZERO);
    const float feed = 0.035f, decay = 0.06f;
    if (run->mode == SUITE_CPU)
        react_diffuse(width, height, feed, decay, u, v, next_u, next_v);
    if (run->mode == SUITE_GPU)
        LAUNCH(react_diffuse_kernel, grid2(width - 2, height - 2), width, height, feed, decay, u, v, next_u,
               next_v);
}

const SuiteKernel suite_kernel = {
    .name = "react_diffuse",
    .family = "reaction_diffusion",
    .params = {"width", "height"},
    .sizes = {{40, 36}, {200, 150}, {640, 480}, {2048, 1024}, {3600, 3000}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
