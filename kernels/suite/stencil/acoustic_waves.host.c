#include "../host.h"

void acoustic_waves(int nx, int ny, int steps, float courant, float *p, float *vx, float *vy);

static void run_kernel(SuiteRun *run) {
    const int nx = run->size[0], ny = run->size[1], steps = run->size[2];
    INOUT(p, F32, nx * ny, UNIFORM(-1, 1));
    INOUT(vx, F32, nx * ny, UNIFORM(-1, 1));
    INOUT(vy, F32, nx * ny, UNIFORM(-1, 1));
    const float courant = 0.4f;
    if (run->mode == SUITE_CPU)
        acoustic_waves(nx, ny, steps, courant, p, vx, vy);
    if (run->mode == SUITE_GPU) {
        for (int t = 0; t < steps; t++) {
            LAUNCH(acoustic_waves_velocity, grid2(nx - 1, ny - 1), nx, ny, courant, p, vx, vy);
            LAUNCH(acoustic_waves_pressure, grid2(nx - 2, ny - 2), nx, ny, courant, vx, vy, p);
        }
    }
}

const SuiteKernel suite_kernel = {
    .name = "acoustic_waves",
    .family = "staggered_wave",
    .params = {"nx", "ny", "steps"},
    .sizes = {{32, 24, 3}, {128, 128, 20}, {400, 300, 80}, {1100, 900, 50}, {3400, 3000, 6}},
    .tolerance = 1e-4, /* rounding adds up over the steps */
    .run = run_kernel,
};
