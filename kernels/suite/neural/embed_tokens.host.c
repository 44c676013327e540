#include "../host.h"

void embed_tokens(int tokens, int width, const int *token, const float *table, const float *position,
                  float *out);

static void run_kernel(SuiteRun *run) {
    const int tokens = run->size[0], width = run->size[1];
    INPUT(token, I32, tokens, UNIFORM(0, tokens));
    INPUT(table, F32, tokens * width, UNIFORM(-1, 1));
    INPUT(position, F32, tokens * width, UNIFORM(-1, 1));
    OUTPUT(out, F32, tokens * width);
    if (run->mode == SUITE_CPU)
        embed_tokens(tokens, width, token, table, position, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(embed_tokens_kernel, grid2(width, tokens), tokens, width, token, table, position, out);
}

const SuiteKernel suite_kernel = {
    .name = "embed_tokens",
    .family = "gather",
    .params = {"tokens", "width"},
    .sizes = {{100, 48}, {1000, 64}, {4096, 200}, {12000, 384}, {40000, 512}},
    .tolerance = 1e-6,
    .run = run_kernel,
};
