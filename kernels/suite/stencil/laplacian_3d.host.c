#include "../host.h"

void laplacian_3d(int nx, int ny, int nz, const float *restrict u, float *restrict out);

static void run_kernel(SuiteRun *run) {
    const int nx = run->size[0], ny = run->size[1], nz = run->size[2];
    INPUT(u, F32, nx * ny * nz, UNIFORM(-1, 1));
    INOUT(out, F32, nx * ny * nz, ZERO);
    if (run->mode == SUITE_CPU)
        laplacian_3d(nx, ny, nz, u, out);
    if (run->mode == SUITE_GPU)
        LAUNCH(laplacian_3d_kernel, grid3(nx - 2, ny - 2, nz - 2), nx, ny, nz, u, out);
}

const SuiteKernel suite_kernel = {
    .name = "laplacian_3d",
    .family = "diffusion",
    .params = {"nx", "ny", "nz"},
    .sizes = {{18, 16, 14}, {50, 40, 30}, {128, 64, 64}, {150, 170, 130}, {330, 300, 250}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
