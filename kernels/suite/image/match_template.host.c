#include "../host.h"

void match_template(int width, int height, const uint8_t *image, const uint8_t *patch, int *score);

static void run_kernel(SuiteRun *run) {
    const int width = run->size[0], height = run->size[1];
    INPUT(image, U8, (width + 15) * (height + 15), UNIFORM(0, 256));
    INPUT(patch, U8, 16 * 16, UNIFORM(0, 256));
    OUTPUT(score, I32, width * height);
    if (run->mode == SUITE_CPU)
        match_template(width, height, image, patch, score);
    if (run->mode == SUITE_GPU)
        LAUNCH(match_template_kernel, grid2(width, height), width, height, image, patch, score);
}

const SuiteKernel suite_kernel = {
    .name = "match_template",
    .family = "template_match",
    .params = {"width", "height"},
    .sizes = {{12, 10}, {64, 40}, {256, 256}, {800, 600}, {2600, 1900}},
    .run = run_kernel,
};
