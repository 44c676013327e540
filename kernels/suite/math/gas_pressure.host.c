#include "../host.h"

void gas_pressure(int n, double exponent, const double *density, double *pressure, double *sound_speed);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(density, F64, n, UNIFORM(0.1, 10));
    OUTPUT(pressure, F64, n);
    OUTPUT(sound_speed, F64, n);
    const double exponent = 1.4;
    if (run->mode == SUITE_CPU)
        gas_pressure(n, exponent, density, pressure, sound_speed);
    if (run->mode == SUITE_GPU)
        LAUNCH(gas_pressure_kernel, grid1(n), n, exponent, density, pressure, sound_speed);
}

const SuiteKernel suite_kernel = {
    .name = "gas_pressure",
    .family = "power_law",
    .params = {"n"},
    .sizes = {{150}, {3000}, {65536}, {800000}, {8000000}},
    .tolerance = 1e-12,
    .run = run_kernel,
};
