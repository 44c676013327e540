#include "../host.h"

void matmul_chain(int n, double a[n][n], double b[n][n], double c[n][n], double ab[n][n], double d[n][n]);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(a, F64, n * n, UNIFORM(-1, 1));
    INPUT(b, F64, n * n, UNIFORM(-1, 1));
    INPUT(c, F64, n * n, UNIFORM(-1, 1));
    OUTPUT(ab, F64, n * n);
    OUTPUT(d, F64, n * n);
    if (run->mode == SUITE_CPU)
        matmul_chain(n, a, b, c, ab, d);
    if (run->mode == SUITE_GPU) {
        LAUNCH(matmul_chain_first, grid2(n, n), n, a, b, ab);
        LAUNCH(matmul_chain_second, grid2(n, n), n, ab, c, d);
    }
}

const SuiteKernel suite_kernel = {
    .name = "matmul_chain",
    .family = "matmul",
    .params = {"n"},
    .sizes = {{13}, {48}, {130}, {400}, {800}},
    .tolerance = 1e-12,
    .run = run_kernel,
};
