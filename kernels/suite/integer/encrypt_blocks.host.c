#include "../host.h"

void encrypt_blocks(int blocks, int rounds, const uint32_t *round_key, uint32_t *text);

static void run_kernel(SuiteRun *run) {
    const int blocks = run->size[0], rounds = run->size[1];
    INPUT(round_key, U32, rounds, UNIFORM(0, 0x1p32));
    INOUT(text, U32, 2 * blocks, UNIFORM(0, 0x1p32));
    if (run->mode == SUITE_CPU)
        encrypt_blocks(blocks, rounds, round_key, text);
    if (run->mode == SUITE_GPU)
        LAUNCH(encrypt_blocks_kernel, grid1(blocks), blocks, rounds, round_key, text);
}

const SuiteKernel suite_kernel = {
    .name = "encrypt_blocks",
    .family = "cipher",
    .params = {"blocks", "rounds"},
    .sizes = {{150, 27}, {2048, 27}, {50000, 12}, {600000, 32}, {8000000, 27}},
    .run = run_kernel,
};
