#include "../host.h"

struct rgb_image {
    int width, height;
    const uint8_t *pixels;
};

void rgb_to_grey(const struct rgb_image *image, uint8_t *grey);

static void run_kernel(SuiteRun *run) {
    const int width = run->size[0], height = run->size[1];
    INPUT(pixels, U8, 3 * width * height, UNIFORM(0, 256));
    OUTPUT(grey, U8, width * height);
    if (run->mode == SUITE_CPU)
        rgb_to_grey(&(struct rgb_image){width, height, pixels}, grey);
    if (run->mode == SUITE_GPU)
        LAUNCH(rgb_to_grey_kernel, grid2(width, height), width, height, pixels, grey);
}

const SuiteKernel suite_kernel = {
    .name = "rgb_to_grey",
    .family = "colour",
    .params = {"image.width", "image.height"},
    .sizes = {{80, 60}, {320, 200}, {1280, 720}, {2048, 2048}, {7000, 5000}},
    .run = run_kernel,
};
