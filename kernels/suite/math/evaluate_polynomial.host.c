#include "../host.h"

void evaluate_polynomial(int n, int degree, const double *coefficient, const double *x, double *y);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0], degree = run->size[1];
    INPUT(coefficient, F64, degree + 1, UNIFORM(-1, 1));
    INPUT(x, F64, n, UNIFORM(-1, 1));
    OUTPUT(y, F64, n);
    if (run->mode == SUITE_CPU)
        evaluate_polynomial(n, degree, coefficient, x, y);
    if (run->mode == SUITE_GPU)
        LAUNCH(evaluate_polynomial_kernel, grid1(n), n, degree, coefficient, x, y);
}

const SuiteKernel suite_kernel = {
    .name = "evaluate_polynomial",
    .family = "polynomial",
    .params = {"n", "degree"},
    .sizes = {{400, 8}, {5000, 20}, {65536, 40}, {6000000, 5}, {1500000, 100}},
    .tolerance = 1e-12,
    .run = run_kernel,
};
