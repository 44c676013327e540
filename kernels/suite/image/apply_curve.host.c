#include "../host.h"

void apply_curve(int n, const uint8_t *curve, const uint8_t *in, uint8_t *out);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(curve, U8, 256, UNIFORM(0, 256));
    INPUT(in, U8, n, UNIFORM(0, 256));
    OUTPUT(out, U8, n);
    if (run->mode == SUITE_CPU)
        apply_curve(n, curve, in, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(apply_curve_kernel, grid1(n), n, curve, in, out);
}

const SuiteKernel suite_kernel = {
    .name = "apply_curve",
    .family = "lookup_table",
    .params = {"n"},
    .sizes = {{5000}, {100000}, {1048576}, {9000000}, {70000000}},
    .run = run_kernel,
};
