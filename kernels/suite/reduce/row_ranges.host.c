#include "../host.h"

void row_ranges(int rows, int cols, const int16_t *samples, int *lowest, int *highest);

static void run_kernel(SuiteRun *run) {
    const int rows = run->size[0], cols = run->size[1];
    INPUT(samples, I16, rows * cols, BELL(-30000, 30000));
    OUTPUT(lowest, I32, rows);
    OUTPUT(highest, I32, rows);
    if (run->mode == SUITE_CPU)
        row_ranges(rows, cols, samples, lowest, highest);
    if (run->mode == SUITE_GPU)
        LAUNCH(row_ranges_kernel, grid1(rows), rows, cols, samples, lowest, highest);
}

const SuiteKernel suite_kernel = {
    .name = "row_ranges",
    .family = "row_statistics",
    .params = {"rows", "cols"},
    .sizes = {{40, 60}, {2000, 24}, {256, 4096}, {300, 30000}, {400000, 80}},
    .run = run_kernel,
};
