#include "../host.h"

void escape_times(int width, int height, int *count);

static void run_kernel(SuiteRun *run) {
    const int width = run->size[0], height = run->size[1];
    OUTPUT(count, I32, width * height);
    if (run->mode == SUITE_CPU)
        escape_times(width, height, count);
    if (run->mode == SUITE_GPU)
        LAUNCH(escape_times_kernel, grid2(width, height), width, height, count);
}

const SuiteKernel suite_kernel = {
    .name = "escape_times",
    .family = "escape_time",
    .params = {"width", "height"},
    .sizes = {{9, 7}, {48, 36}, {200, 150}, {512, 512}, {1400, 1050}},
    .outliers = 2e-3, /* orbits near the set's edge are chaotic */
    .run = run_kernel,
};
