#include "../host.h"

void direct_fourier(int samples, int bins, const double *signal, double *real, double *imaginary);

static void run_kernel(SuiteRun *run) {
    const int samples = run->size[0], bins = run->size[1];
    INPUT(signal, F64, samples, UNIFORM(-1, 1));
    OUTPUT(real, F64, bins);
    OUTPUT(imaginary, F64, bins);
    if (run->mode == SUITE_CPU)
        direct_fourier(samples, bins, signal, real, imaginary);
    if (run->mode == SUITE_GPU)
        LAUNCH(direct_fourier_kernel, grid1(bins), samples, bins, signal, real, imaginary);
}

const SuiteKernel suite_kernel = {
    .name = "direct_fourier",
    .family = "fourier",
    .params = {"samples", "bins"},
    .sizes = {{20, 10}, {128, 64}, {300, 600}, {4000, 400}, {2000, 4500}},
    .tolerance = 1e-9,
    .run = run_kernel,
};
