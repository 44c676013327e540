#include "../host.h"

double midpoint_rule(int n);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    OUTPUT(area, F64, 1);
    if (run->mode == SUITE_CPU)
        *(double *)area = midpoint_rule(n);
    if (run->mode == SUITE_GPU) {
        CLEAR(area, double, 1);
        LAUNCH(midpoint_rule_kernel, grid1(n), n, 1.0 / n, area);
    }
}

const SuiteKernel suite_kernel = {
    .name = "midpoint_rule",
    .family = "quadrature",
    .params = {"n"},
    .sizes = {{1500}, {30000}, {500000}, {8388608}, {90000000}},
    .tolerance = 1e-9,
    .run = run_kernel,
};
