#include "../host.h"

double simulate_paths(int paths, int steps, double volatility, const uint32_t *seed);

static void run_kernel(SuiteRun *run) {
    const int paths = run->size[0], steps = run->size[1];
    INPUT(seed, U32, paths, UNIFORM(1, 0x1p32));
    OUTPUT(payoff, F64, 1);
    const double volatility = 0.02;
    if (run->mode == SUITE_CPU)
        *(double *)payoff = simulate_paths(paths, steps, volatility, seed);
    if (run->mode == SUITE_GPU) {
        CLEAR(payoff, double, 1);
        LAUNCH(simulate_paths_kernel, grid1(paths), paths, steps, volatility, seed, payoff);
    }
}

const SuiteKernel suite_kernel = {
    .name = "simulate_paths",
    .family = "monte_carlo",
    .params = {"paths", "steps"},
    .sizes = {{30, 30}, {500, 50}, {256, 2000}, {50000, 100}, {300000, 252}},
    .tolerance = 1e-10,
    .run = run_kernel,
};
