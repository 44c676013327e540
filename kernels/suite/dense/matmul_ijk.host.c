#include "../host.h"

void matmul_ijk(int m, int n, int k, const float *a, const float *b, float *c);

static void run_kernel(SuiteRun *run) {
    const int m = run->size[0], n = run->size[1], k = run->size[2];
    INPUT(a, F32, m * k, UNIFORM(-1, 1));
    INPUT(b, F32, k * n, UNIFORM(-1, 1));
    OUTPUT(c, F32, m * n);
    if (run->mode == SUITE_CPU)
        matmul_ijk(m, n, k, a, b, c);
    if (run->mode == SUITE_GPU)
        LAUNCH(matmul_ijk_kernel, grid2(n, m), m, n, k, a, b, c);
}

const SuiteKernel suite_kernel = {
    .name = "matmul_ijk",
    .family = "matmul",
    .params = {"m", "n", "k"},
    .sizes = {{18, 20, 16}, {70, 50, 90}, {256, 256, 256}, {600, 450, 500}, {1200, 1100, 1000}},
    .tolerance = 1e-4, /* float sums of k terms, fused or not */
    .run = run_kernel,
};
