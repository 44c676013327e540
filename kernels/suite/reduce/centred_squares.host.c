#include "../host.h"

double centred_squares(int n, const double *x);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(x, F64, n, BELL(0, 10));
    OUTPUT(total, F64, 1);
    if (run->mode == SUITE_CPU)
        *(double *)total = centred_squares(n, x);
    if (run->mode == SUITE_GPU) {
        double sum = 0.0;
        CLEAR(total, double, 1);
        LAUNCH(centred_squares_sum, grid1(n), n, x, total);
        READ(sum, total);
        CLEAR(total, double, 1);
        LAUNCH(centred_squares_squares, grid1(n), n, x, sum / n, total);
    }
}

const SuiteKernel suite_kernel = {
    .name = "centred_squares",
    .family = "sum",
    .params = {"n"},
    .sizes = {{1500}, {30000}, {524288}, {4000000}, {20000000}},
    .tolerance = 1e-10,
    .run = run_kernel,
};
