#include "../host.h"

void hash_keys(int n, const uint64_t *keys, uint64_t *hashes);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INPUT(keys, U64, n, UNIFORM(0, 9e15));
    OUTPUT(hashes, U64, n);
    if (run->mode == SUITE_CPU)
        hash_keys(n, keys, hashes);
    if (run->mode == SUITE_GPU)
        LAUNCH(hash_keys_kernel, grid1(n), n, keys, hashes);
}

const SuiteKernel suite_kernel = {
    .name = "hash_keys",
    .family = "hashing",
    .params = {"n"},
    .sizes = {{2500}, {50000}, {524288}, {3000000}, {12000000}},
    .run = run_kernel,
};
