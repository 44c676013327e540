#include "../host.h"

void modular_powers(int n, const uint32_t *base, const uint32_t *exponent, const uint32_t *modulus,
                    uint32_t *power);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(base, U32, n, UNIFORM(2, 1e9));
    INPUT(exponent, U32, n, UNIFORM(0, 0x1p32));
    INPUT(modulus, U32, n, UNIFORM(1e9, 4e9));
    OUTPUT(power, U32, n);
    if (run->mode == SUITE_CPU)
        modular_powers(n, base, exponent, modulus, power);
    if (run->mode == SUITE_GPU)
        LAUNCH(modular_powers_kernel, grid1(n), n, base, exponent, modulus, power);
}

const SuiteKernel suite_kernel = {
    .name = "modular_powers",
    .family = "modular",
    .params = {"n"},
    .sizes = {{16}, {300}, {4096}, {60000}, {550000}},
    .run = run_kernel,
};
