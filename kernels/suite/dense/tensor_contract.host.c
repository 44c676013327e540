#include "../host.h"

void tensor_contract(int batch, int n, int m, const double in[batch][n][m], const double basis[m][m],
                     double out[batch][n][m]);

static void run_kernel(SuiteRun *run) {
    const int batch = run->size[0], n = run->size[1], m = run->size[2];
    INPUT(in, F64, batch * n * m, UNIFORM(-1, 1));
    INPUT(basis, F64, m * m, UNIFORM(-1, 1));
    OUTPUT(out, F64, batch * n * m);
    if (run->mode == SUITE_CPU)
        tensor_contract(batch, n, m, in, basis, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(tensor_contract_kernel, grid3(m, n, batch), batch, n, m, in, basis, out);
}

const SuiteKernel suite_kernel = {
    .name = "tensor_contract",
    .family = "matmul",
    .params = {"batch", "n", "m"},
    .sizes = {{4, 9, 10}, {16, 20, 24}, {50, 40, 36}, {96, 64, 64}, {160, 130, 90}},
    .tolerance = 1e-12,
    .run = run_kernel,
};
