#include "../host.h"

void summed_area(int width, int height, const uint8_t *in, uint32_t *sums);

static void run_kernel(SuiteRun *run) {
    const int width = run->size[0], height = run->size[1];
    INPUT(in, U8, width * height, UNIFORM(0, 256));
    OUTPUT(sums, U32, width * height);
    if (run->mode == SUITE_CPU)
        summed_area(width, height, in, sums);
    if (run->mode == SUITE_GPU) {
        LAUNCH(summed_area_rows, grid1(height), width, height, in, sums);
        LAUNCH(summed_area_columns, grid1(width), width, height, sums);
    }
}

const SuiteKernel suite_kernel = {
    .name = "summed_area",
    .family = "prefix_sum",
    .params = {"width", "height"},
    .sizes = {{50, 40}, {320, 240}, {1024, 768}, {1920, 1080}, {4500, 3600}},
    .run = run_kernel,
};
