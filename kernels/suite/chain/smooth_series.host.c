#include "../host.h"

void smooth_series(int days, int series, double alpha, const double x[days][series],
                   double level[days][series]);

static void run_kernel(SuiteRun *run) {
    const int days = run->size[0], series = run->size[1];
    INPUT(x, F64, days * series, UNIFORM(0, 1));
    INOUT(level, F64, days * series, UNIFORM(0, 1));
    const double alpha = 0.1;
    if (run->mode == SUITE_CPU)
        smooth_series(days, series, alpha, x, level);
    if (run->mode == SUITE_GPU) {
        for (int d = 1; d < days; d++)
            LAUNCH(smooth_series_kernel, grid1(series), d, series, alpha, x, level);
    }
}

const SuiteKernel suite_kernel = {
    .name = "smooth_series",
    .family = "recursive_filter",
    .params = {"days", "series"},
    .sizes = {{30, 200}, {250, 300}, {2000, 500}, {100, 40000}, {4000, 3000}},
    .tolerance = 1e-12,
    .run = run_kernel,
};
