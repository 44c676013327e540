#include "../host.h"

void coo_scatter(int rows, int entries, const int *row, const int *column, const double *value,
                 const double *x, double *y);

static void run_kernel(SuiteRun *run) {
    const int rows = run->size[0], entries = run->size[1];
    INPUT(row, I32, entries, UNIFORM(0, rows));
    INPUT(column, I32, entries, UNIFORM(0, rows));
    INPUT(value, F64, entries, UNIFORM(-1, 1));
    INPUT(x, F64, rows, UNIFORM(-1, 1));
    OUTPUT(y, F64, rows);
    if (run->mode == SUITE_CPU)
        coo_scatter(rows, entries, row, column, value, x, y);
    if (run->mode == SUITE_GPU) {
        LAUNCH(coo_scatter_clear, grid1(rows), rows, y);
        LAUNCH(coo_scatter_add, grid1(entries), entries, row, column, value, x, y);
    }
}

const SuiteKernel suite_kernel = {
    .name = "coo_scatter",
    .family = "sparse_scatter",
    .params = {"rows", "entries"},
    .sizes = {{200, 2000}, {5000, 40000}, {30000, 600000}, {500000, 3000000}, {1000000, 9000000}},
    .tolerance = 1e-12,
    .run = run_kernel,
};
