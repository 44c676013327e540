#include "../host.h"

void seam_costs(int rows, int cols, const int *energy, int *cost);

static void run_kernel(SuiteRun *run) {
    const int rows = run->size[0], cols = run->size[1];
    INPUT(energy, I32, rows * cols, UNIFORM(0, 256));
    INOUT(cost, I32, rows * cols, UNIFORM(0, 1000));
    if (run->mode == SUITE_CPU)
        seam_costs(rows, cols, energy, cost);
    if (run->mode == SUITE_GPU) {
        for (int i = 1; i < rows; i++)
            LAUNCH(seam_costs_kernel, grid1(cols - 2), i, cols, energy, cost);
    }
}

const SuiteKernel suite_kernel = {
    .name = "seam_costs",
    .family = "row_recurrence",
    .params = {"rows", "cols"},
    .sizes = {{20, 150}, {100, 640}, {480, 1024}, {200, 30000}, {3500, 4000}},
    .run = run_kernel,
};
