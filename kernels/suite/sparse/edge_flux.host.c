#include "../host.h"

void edge_flux(int edges, const int *left, const int *right, const float *speed, const float *density,
               float *change);

static void run_kernel(SuiteRun *run) {
    const int edges = run->size[0];
    const int cells = edges / 2;
    INPUT(left, I32, edges, NEARBY(2, 2));
    INPUT(right, I32, edges, NEARBY(2, 500));
    INPUT(speed, F32, edges, UNIFORM(-1, 1));
    INPUT(density, F32, cells, UNIFORM(0, 1));
    INOUT(change, F32, cells, ZERO);
    if (run->mode == SUITE_CPU)
        edge_flux(edges, left, right, speed, density, change);
    if (run->mode == SUITE_GPU)
        LAUNCH(edge_flux_kernel, grid1(edges), edges, left, right, speed, density, change);
}

const SuiteKernel suite_kernel = {
    .name = "edge_flux",
    .family = "mesh_flux",
    .params = {"edges"},
    .sizes = {{900}, {15000}, {200000}, {1500000}, {6000000}},
    .tolerance = 1e-4, /* float atomics in any order */
    .run = run_kernel,
};
