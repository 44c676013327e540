#include "../host.h"

void price_options(int n, double rate, const double *spot, const double *strike, const double *years,
                   const double *volatility, double *call, double *put);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(spot, F64, n, UNIFORM(50, 150));
    INPUT(strike, F64, n, UNIFORM(50, 150));
    INPUT(years, F64, n, UNIFORM(0.1, 5));
    INPUT(volatility, F64, n, UNIFORM(0.1, 0.6));
    OUTPUT(call, F64, n);
    OUTPUT(put, F64, n);
    const double rate = 0.03;
    if (run->mode == SUITE_CPU)
        price_options(n, rate, spot, strike, years, volatility, call, put);
    if (run->mode == SUITE_GPU)
        LAUNCH(price_options_kernel, grid1(n), n, rate, spot, strike, years, volatility, call, put);
}

const SuiteKernel suite_kernel = {
    .name = "price_options",
    .family = "option_pricing",
    .params = {"n"},
    .sizes = {{50}, {1000}, {16384}, {300000}, {3000000}},
    .tolerance = 1e-11,
    .run = run_kernel,
};
