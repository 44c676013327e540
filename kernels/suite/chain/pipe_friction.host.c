#include "../host.h"

void pipe_friction(int pipes, int rounds, const float *reynolds, const float *roughness, float *friction);

static void run_kernel(SuiteRun *run) {
    const int pipes = run->size[0], rounds = run->size[1];
    INPUT(reynolds, F32, pipes, UNIFORM(5e3, 1e6));
    INPUT(roughness, F32, pipes, UNIFORM(1e-5, 0.02));
    OUTPUT(friction, F32, pipes);
    if (run->mode == SUITE_CPU)
        pipe_friction(pipes, rounds, reynolds, roughness, friction);
    if (run->mode == SUITE_GPU)
        LAUNCH(pipe_friction_kernel, grid1(pipes), pipes, rounds, reynolds, roughness, friction);
}

const SuiteKernel suite_kernel = {
    .name = "pipe_friction",
    .family = "fixed_point",
    .params = {"pipes", "rounds"},
    .sizes = {{20, 6}, {400, 8}, {256, 200}, {100000, 6}, {1000000, 10}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
