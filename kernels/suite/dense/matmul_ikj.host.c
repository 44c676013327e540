#include "../host.h"

void matmul_ikj(int m, int n, int k, const double a[m][k], const double b[k][n], double c[m][n]);

static void run_kernel(SuiteRun *run) {
    const int m = run->size[0], n = run->size[1], k = run->size[2];
    INPUT(a, F64, m * k, UNIFORM(-1, 1));
    INPUT(b, F64, k * n, UNIFORM(-1, 1));
    OUTPUT(c, F64, m * n);
    if (run->mode == SUITE_CPU)
        matmul_ikj(m, n, k, a, b, c);
    if (run->mode == SUITE_GPU)
        LAUNCH(matmul_ikj_kernel, grid1(m), m, n, k, a, b, c);
}

const SuiteKernel suite_kernel = {
    .name = "matmul_ikj",
    .family = "matmul",
    .params = {"m", "n", "k"},
    .sizes = {{20, 24, 18}, {64, 64, 64}, {300, 120, 150}, {500, 400, 350}, {3000, 300, 400}},
    .tolerance = 1e-12,
    .run = run_kernel,
};
