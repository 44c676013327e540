#include "../host.h"

void sobel_edges(int width, int height, const uint8_t *restrict in, uint8_t *restrict out);

static void run_kernel(SuiteRun *run) {
    const int width = run->size[0], height = run->size[1];
    INPUT(in, U8, width * height, UNIFORM(0, 256));
    INOUT(out, U8, width * height, ZERO);
    if (run->mode == SUITE_CPU)
        sobel_edges(width, height, in, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(sobel_edges_kernel, grid2(width - 2, height - 2), width, height, in, out);
}

const SuiteKernel suite_kernel = {
    .name = "sobel_edges",
    .family = "edge_filter",
    .params = {"width", "height"},
    .sizes = {{64, 48}, {320, 240}, {1024, 1024}, {3840, 2160}, {8000, 6000}},
    .run = run_kernel,
};
