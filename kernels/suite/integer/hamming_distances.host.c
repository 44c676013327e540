#include "../host.h"

void hamming_distances(int queries, int items, int words, const uint32_t *query, const uint32_t *item,
                       uint32_t *distance);

static void run_kernel(SuiteRun *run) {
    const int queries = run->size[0], items = run->size[1], words = run->size[2];
    INPUT(query, U32, queries * words, UNIFORM(0, 0x1p32));
    INPUT(item, U32, items * words, UNIFORM(0, 0x1p32));
    OUTPUT(distance, U32, queries * items);
    if (run->mode == SUITE_CPU)
        hamming_distances(queries, items, words, query, item, distance);
    if (run->mode == SUITE_GPU)
        LAUNCH(hamming_distances_kernel, grid2(items, queries), queries, items, words, query, item, distance);
}

const SuiteKernel suite_kernel = {
    .name = "hamming_distances",
    .family = "bit_count",
    .params = {"queries", "items", "words"},
    .sizes = {{10, 30, 8}, {50, 200, 8}, {256, 512, 16}, {40, 30000, 32}, {2500, 4000, 8}},
    .run = run_kernel,
};
