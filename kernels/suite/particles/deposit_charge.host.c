#include "../host.h"

void deposit_charge(int n, int side, const float *x, const float *y, const float *charge, float *mesh);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0], side = run->size[1];
    INPUT(x, F32, n, UNIFORM(0, side - 1.01));
    INPUT(y, F32, n, UNIFORM(0, side - 1.01));
    INPUT(charge, F32, n, UNIFORM(0, 1));
    INOUT(mesh, F32, side * side, ZERO);
    if (run->mode == SUITE_CPU)
        deposit_charge(n, side, x, y, charge, mesh);
    if (run->mode == SUITE_GPU)
        LAUNCH(deposit_charge_kernel, grid1(n), n, side, x, y, charge, mesh);
}

const SuiteKernel suite_kernel = {
    .name = "deposit_charge",
    .family = "deposit",
    .params = {"n", "side"},
    .sizes = {{500, 16}, {10000, 64}, {150000, 200}, {1000000, 512}, {4000000, 1500}},
    .tolerance = 1e-4, /* float atomics in any order */
    .run = run_kernel,
};
