#include "../host.h"

void find_intervals(int queries, int entries, const double *table, const double *key, int *interval);

static void run_kernel(SuiteRun *run) {
    const int queries = run->size[0], entries = run->size[1];
    INPUT(table, F64, entries, SORTED(0, 1));
    INPUT(key, F64, queries, UNIFORM(0, 1));
    OUTPUT(interval, I32, queries);
    if (run->mode == SUITE_CPU)
        find_intervals(queries, entries, table, key, interval);
    if (run->mode == SUITE_GPU)
        LAUNCH(find_intervals_kernel, grid1(queries), queries, entries, table, key, interval);
}

const SuiteKernel suite_kernel = {
    .name = "find_intervals",
    .family = "binary_search",
    .params = {"queries", "entries"},
    .sizes = {{100, 65536}, {2000, 65536}, {30000, 65536}, {262144, 65536}, {2000000, 65536}},
    .run = run_kernel,
};
