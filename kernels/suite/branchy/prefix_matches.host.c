#include "../host.h"

void prefix_matches(int n, int length, const uint8_t *text, const uint8_t *pattern, uint8_t *matched);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0], length = run->size[1];
    INPUT(text, U8, n + length, UNIFORM(0, 4));
    INPUT(pattern, U8, length, UNIFORM(0, 4));
    OUTPUT(matched, U8, n);
    if (run->mode == SUITE_CPU)
        prefix_matches(n, length, text, pattern, matched);
    if (run->mode == SUITE_GPU)
        LAUNCH(prefix_matches_kernel, grid1(n), n, length, text, pattern, matched);
}

const SuiteKernel suite_kernel = {
    .name = "prefix_matches",
    .family = "string_search",
    .params = {"n", "length"},
    .sizes = {{800, 24}, {15000, 24}, {262144, 24}, {3000000, 24}, {25000000, 24}},
    .run = run_kernel,
};
