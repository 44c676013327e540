#include "../host.h"

void batch_normalise(int batch, int channels, int area, const float *mean, const float *variance,
                     const float *in, float *out);

static void run_kernel(SuiteRun *run) {
    const int batch = run->size[0], channels = run->size[1], area = run->size[2];
    INPUT(mean, F32, channels, UNIFORM(-1, 1));
    INPUT(variance, F32, channels, UNIFORM(0.5, 2));
    INPUT(in, F32, batch * channels * area, BELL(-3, 3));
    OUTPUT(out, F32, batch * channels * area);
    if (run->mode == SUITE_CPU)
        batch_normalise(batch, channels, area, mean, variance, in, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(batch_normalise_kernel, grid3(area, channels, batch), batch, channels, area, mean, variance,
               in, out);
}

const SuiteKernel suite_kernel = {
    .name = "batch_normalise",
    .family = "normalisation",
    .params = {"batch", "channels", "area"},
    .sizes = {{2, 8, 100}, {4, 32, 196}, {8, 64, 1024}, {1, 128, 30000}, {32, 200, 3136}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
