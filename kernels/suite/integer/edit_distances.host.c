#include "../host.h"

void edit_distances(int pairs, const uint8_t *a, const uint8_t *b, int *distance);

static void run_kernel(SuiteRun *run) {
    const int pairs = run->size[0];
    INPUT(a, U8, 32 * pairs, UNIFORM(0, 4));
    INPUT(b, U8, 32 * pairs, UNIFORM(0, 4));
    OUTPUT(distance, I32, pairs);
    if (run->mode == SUITE_CPU)
        edit_distances(pairs, a, b, distance);
    if (run->mode == SUITE_GPU)
        LAUNCH(edit_distances_kernel, grid1(pairs), pairs, a, b, distance);
}

const SuiteKernel suite_kernel = {
    .name = "edit_distances",
    .family = "alignment",
    .params = {"pairs"},
    .sizes = {{3}, {40}, {512}, {8000}, {100000}},
    .run = run_kernel,
};
