#include "../host.h"

void byte_histogram(int n, const uint8_t *bytes, int *counts);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(bytes, U8, n, BELL(0, 256));
    OUTPUT(counts, I32, 256);
    if (run->mode == SUITE_CPU)
        byte_histogram(n, bytes, counts);
    if (run->mode == SUITE_GPU) {
        LAUNCH(byte_histogram_clear, grid1(256), counts);
        LAUNCH(byte_histogram_count, grid1(n), n, bytes, counts);
    }
}

const SuiteKernel suite_kernel = {
    .name = "byte_histogram",
    .family = "histogram",
    .params = {"n"},
    .sizes = {{5000}, {76800}, {1048576}, {8000000}, {40000000}},
    .run = run_kernel,
};
