#include "../host.h"

void alpha_blend(int pixels, const uint8_t *front, const uint8_t *back, uint8_t *out);

static void run_kernel(SuiteRun *run) {
    const int pixels = run->size[0];
    INPUT(front, U8, 4 * pixels, UNIFORM(0, 256));
    INPUT(back, U8, 3 * pixels, UNIFORM(0, 256));
    OUTPUT(out, U8, 3 * pixels);
    if (run->mode == SUITE_CPU)
        alpha_blend(pixels, front, back, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(alpha_blend_kernel, grid1(3 * pixels), pixels, front, back, out);
}

const SuiteKernel suite_kernel = {
    .name = "alpha_blend",
    .family = "compositing",
    .params = {"pixels"},
    .sizes = {{1500}, {30000}, {307200}, {2073600}, {16777216}},
    .run = run_kernel,
};
