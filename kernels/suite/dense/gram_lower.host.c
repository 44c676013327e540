#include "../host.h"

void gram_lower(int n, int k, const float a[n][k], float g[n][n]);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0], k = run->size[1];
    INPUT(a, F32, n * k, UNIFORM(-1, 1));
    INOUT(g, F32, n * n, ZERO);
    if (run->mode == SUITE_CPU)
        gram_lower(n, k, a, g);
    if (run->mode == SUITE_GPU)
        LAUNCH(gram_lower_kernel, grid2(n, n), n, k, a, g);
}

const SuiteKernel suite_kernel = {
    .name = "gram_lower",
    .family = "matmul",
    .params = {"n", "k"},
    .sizes = {{20, 18}, {90, 40}, {150, 600}, {700, 256}, {1400, 200}},
    .tolerance = 1e-4, /* float sums of k terms, fused or not */
    .run = run_kernel,
};
