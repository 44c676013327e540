#include "../host.h"

void adam_step(int n, float rate, const float *gradient, float *momentum, float *energy, float *weight);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(gradient, F32, n, UNIFORM(-1, 1));
    INOUT(momentum, F32, n, UNIFORM(-1, 1));
    INOUT(energy, F32, n, UNIFORM(0.1, 1));
    INOUT(weight, F32, n, UNIFORM(-1, 1));
    const float rate = 0.01f;
    if (run->mode == SUITE_CPU)
        adam_step(n, rate, gradient, momentum, energy, weight);
    if (run->mode == SUITE_GPU)
        LAUNCH(adam_step_kernel, grid1(n), n, rate, gradient, momentum, energy, weight);
}

const SuiteKernel suite_kernel = {
    .name = "adam_step",
    .family = "optimiser",
    .params = {"n"},
    .sizes = {{800}, {16384}, {250000}, {2000000}, {12000000}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
