#include "../host.h"

double cross_entropy(int n, const float *target, const float *predicted);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(target, F32, n, UNIFORM(0, 1));
    INPUT(predicted, F32, n, UNIFORM(0.01, 0.99));
    OUTPUT(loss, F64, 1);
    if (run->mode == SUITE_CPU)
        *(double *)loss = cross_entropy(n, target, predicted);
    if (run->mode == SUITE_GPU) {
        CLEAR(loss, double, 1);
        LAUNCH(cross_entropy_kernel, grid1(n), n, target, predicted, loss);
    }
}

const SuiteKernel suite_kernel = {
    .name = "cross_entropy",
    .family = "log_loss",
    .params = {"n"},
    .sizes = {{300}, {6000}, {131072}, {1500000}, {14000000}},
    .tolerance = 1e-6, /* each term is a float */
    .run = run_kernel,
};
