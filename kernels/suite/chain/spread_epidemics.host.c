#include "../host.h"

void spread_epidemics(int towns, int days, const float *contact, const float *recovery, float *ill);

static void run_kernel(SuiteRun *run) {
    const int towns = run->size[0], days = run->size[1];
    INPUT(contact, F32, towns, UNIFORM(0.25, 0.5));
    INPUT(recovery, F32, towns, UNIFORM(0.05, 0.15));
    OUTPUT(ill, F32, towns);
    if (run->mode == SUITE_CPU)
        spread_epidemics(towns, days, contact, recovery, ill);
    if (run->mode == SUITE_GPU)
        LAUNCH(spread_epidemics_kernel, grid1(towns), towns, days, contact, recovery, ill);
}

const SuiteKernel suite_kernel = {
    .name = "spread_epidemics",
    .family = "ode",
    .params = {"towns", "days"},
    .sizes = {{16, 50}, {200, 120}, {128, 5000}, {100000, 60}, {12000, 3000}},
    .tolerance = 1e-3, /* float rounding adds up over the days */
    .run = run_kernel,
};
