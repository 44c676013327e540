#include "../host.h"

#include <math.h>

double power_iteration(int n, int steps, const double *a, double *x, double *y);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0], steps = run->size[1];
    INPUT(a, F64, n * n, UNIFORM(0, 1));
    INOUT(x, F64, n, UNIFORM(0, 1));
    OUTPUT(y, F64, n);
    OUTPUT(total, F64, 1);
    if (run->mode == SUITE_CPU)
        *(double *)total = power_iteration(n, steps, a, x, y);
    if (run->mode == SUITE_GPU) {
        for (int step = 0; step < steps; step++) {
            double squares = 0.0;
            CLEAR(total, double, 1);
            LAUNCH(power_iteration_multiply, grid1(n), n, a, x, y, total);
            READ(squares, total);
            LAUNCH(power_iteration_normalise, grid1(n), n, 1.0 / sqrt(squares), y, x);
        }
    }
}

const SuiteKernel suite_kernel = {
    .name = "power_iteration",
    .family = "matvec",
    .params = {"n", "steps"},
    .sizes = {{30, 4}, {120, 20}, {512, 12}, {900, 60}, {3500, 10}},
    .tolerance = 1e-11,
    .run = run_kernel,
};
