#include "../host.h"

void compose_transforms(int count, const float a[count][4][4], const float b[count][4][4],
                        float c[count][4][4]);

static void run_kernel(SuiteRun *run) {
    const int count = run->size[0];
    INPUT(a, F32, count * 16, UNIFORM(-1, 1));
    INPUT(b, F32, count * 16, UNIFORM(-1, 1));
    OUTPUT(c, F32, count * 16);
    if (run->mode == SUITE_CPU)
        compose_transforms(count, a, b, c);
    if (run->mode == SUITE_GPU)
        LAUNCH(compose_transforms_kernel, grid1(count * 16), count, a, b, c);
}

const SuiteKernel suite_kernel = {
    .name = "compose_transforms",
    .family = "matmul",
    .params = {"count"},
    .sizes = {{150}, {3000}, {32768}, {250000}, {1000000}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
