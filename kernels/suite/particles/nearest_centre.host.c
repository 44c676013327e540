#include "../host.h"

void nearest_centre(int points, int centres, int dims, const float *point, const float *centre, int *label);

static void run_kernel(SuiteRun *run) {
    const int points = run->size[0], centres = run->size[1], dims = run->size[2];
    INPUT(point, F32, points * dims, UNIFORM(0, 1));
    INPUT(centre, F32, centres * dims, UNIFORM(0, 1));
    OUTPUT(label, I32, points);
    if (run->mode == SUITE_CPU)
        nearest_centre(points, centres, dims, point, centre, label);
    if (run->mode == SUITE_GPU)
        LAUNCH(nearest_centre_kernel, grid1(points), points, centres, dims, point, centre, label);
}

const SuiteKernel suite_kernel = {
    .name = "nearest_centre",
    .family = "clustering",
    .params = {"points", "centres", "dims"},
    .sizes = {{100, 6, 4}, {2000, 10, 8}, {16384, 32, 16}, {1000000, 8, 3}, {100000, 50, 40}},
    .outliers = 1e-4, /* near ties */
    .run = run_kernel,
};
