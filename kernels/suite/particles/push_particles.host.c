#include "../host.h"

struct particle;
void push_particles(int n, float dt, struct particle *particles);

static void run_kernel(SuiteRun *run) {
    const int n = run->size[0];
    INOUT(particles, F32, 8 * n, UNIFORM(0.5, 1.5));
    const float dt = 0.05f;
    if (run->mode == SUITE_CPU)
        push_particles(n, dt, particles);
    if (run->mode == SUITE_GPU)
        LAUNCH(push_particles_kernel, grid1(n), n, dt, particles);
}

const SuiteKernel suite_kernel = {
    .name = "push_particles",
    .family = "particle_push",
    .params = {"n"},
    .sizes = {{1000}, {20000}, {262144}, {1500000}, {6000000}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
