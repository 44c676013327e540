#include "../host.h"

void soft_clip(int n, float gate, float knee, const float *in, float *out);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(in, F32, n, UNIFORM(-1.8, 1.8));
    OUTPUT(out, F32, n);
    const float gate = 0.2f, knee = 0.7f;
    if (run->mode == SUITE_CPU)
        soft_clip(n, gate, knee, in, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(soft_clip_kernel, grid1(n), n, gate, knee, in, out);
}

const SuiteKernel suite_kernel = {
    .name = "soft_clip",
    .family = "piecewise",
    .params = {"n"},
    .sizes = {{1500}, {32768}, {400000}, {3000000}, {20000000}},
    .tolerance = 1e-6,
    .run = run_kernel,
};
