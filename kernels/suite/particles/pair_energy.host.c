#include "../host.h"

struct charge;
double pair_energy(int n, const struct charge *c);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(c, F64, 4 * n, UNIFORM(0, 1));
    OUTPUT(energy, F64, 1);
    if (run->mode == SUITE_CPU)
        *(double *)energy = pair_energy(n, c);
    if (run->mode == SUITE_GPU) {
        CLEAR(energy, double, 1);
        LAUNCH(pair_energy_kernel, grid2(n, n), n, c, energy);
    }
}

const SuiteKernel suite_kernel = {
    .name = "pair_energy",
    .family = "nbody",
    .params = {"n"},
    .sizes = {{45}, {256}, {900}, {3500}, {11000}},
    .tolerance = 1e-9,
    .run = run_kernel,
};
