#include "../host.h"

void matmul_transposed(int m, int n, int k, const double *restrict a, const double *restrict b,
                       double *restrict c);

static void run_kernel(SuiteRun *run) {
    const int m = run->size[0], n = run->size[1], k = run->size[2];
    INPUT(a, F64, m * k, UNIFORM(-1, 1));
    INPUT(b, F64, n * k, UNIFORM(-1, 1));
    OUTPUT(c, F64, m * n);
    if (run->mode == SUITE_CPU)
        matmul_transposed(m, n, k, a, b, c);
    if (run->mode == SUITE_GPU)
        LAUNCH(matmul_transposed_kernel, grid2(n, m), m, n, k, a, b, c);
}

const SuiteKernel suite_kernel = {
    .name = "matmul_transposed",
    .family = "matmul",
    .params = {"m", "n", "k"},
    .sizes = {{12, 14, 30}, {40, 60, 200}, {200, 180, 160}, {512, 512, 512}, {1300, 1200, 1000}},
    .tolerance = 1e-12,
    .run = run_kernel,
};
