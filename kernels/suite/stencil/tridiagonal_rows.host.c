#include "../host.h"

void tridiagonal_rows(int lines, int n, double r, const double rhs[lines][n], double upper[lines][n],
                      double x[lines][n]);

static void run_kernel(SuiteRun *run) {
    const int lines = run->size[0], n = run->size[1];
    INPUT(rhs, F64, lines * n, UNIFORM(-1, 1));
    OUTPUT(upper, F64, lines * n);
    OUTPUT(x, F64, lines * n);
    const double r = 0.8;
    if (run->mode == SUITE_CPU)
        tridiagonal_rows(lines, n, r, rhs, upper, x);
    if (run->mode == SUITE_GPU)
        LAUNCH(tridiagonal_rows_kernel, grid1(lines), lines, n, r, rhs, upper, x);
}

const SuiteKernel suite_kernel = {
    .name = "tridiagonal_rows",
    .family = "line_sweep",
    .params = {"lines", "n"},
    .sizes = {{12, 30}, {100, 128}, {600, 400}, {8000, 250}, {2500, 2400}},
    .tolerance = 1e-12,
    .run = run_kernel,
};
