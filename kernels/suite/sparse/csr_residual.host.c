#include "../host.h"

struct csr_matrix {
    int rows;
    const int *row_start, *column;
    const float *value;
};

void csr_residual(const struct csr_matrix *a, const float *x, const float *b, float *r);

static void run_kernel(SuiteRun *run) {
    const int rows = run->size[0];
    INPUT(row_start, I32, rows + 1, OFFSETS(7, 2));
    INPUT(column, I32, rows * 7, NEARBY(7, 300));
    INPUT(value, F32, rows * 7, UNIFORM(-1, 1));
    INPUT(x, F32, rows, UNIFORM(-1, 1));
    INPUT(b, F32, rows, UNIFORM(-1, 1));
    OUTPUT(r, F32, rows);
    if (run->mode == SUITE_CPU)
        csr_residual(&(struct csr_matrix){rows, row_start, column, value}, x, b, r);
    if (run->mode == SUITE_GPU)
        LAUNCH(csr_residual_kernel, grid1(rows), rows, row_start, column, value, x, b, r);
}

const SuiteKernel suite_kernel = {
    .name = "csr_residual",
    .family = "spmv",
    .params = {"a.rows"},
    .sizes = {{400}, {8000}, {100000}, {600000}, {2500000}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
