#include "../host.h"

struct vec3;
void neighbour_forces(int atoms, int neighbours, double cutoff2, const int *list, const struct vec3 *position,
                      struct vec3 *force);

static void run_kernel(SuiteRun *run) {
    const int atoms = run->size[0], neighbours = run->size[1];
    INPUT(list, I32, atoms * neighbours, NEARBY(neighbours, 1000));
    INPUT(position, F64, 3 * atoms, UNIFORM(0, 3));
    OUTPUT(force, F64, 3 * atoms);
    const double cutoff2 = 6.25;
    if (run->mode == SUITE_CPU)
        neighbour_forces(atoms, neighbours, cutoff2, list, position, force);
    if (run->mode == SUITE_GPU)
        LAUNCH(neighbour_forces_kernel, grid1(atoms), atoms, neighbours, cutoff2, list, position, force);
}

const SuiteKernel suite_kernel = {
    .name = "neighbour_forces",
    .family = "neighbour_list",
    .params = {"atoms", "neighbours"},
    .sizes = {{40, 16}, {500, 40}, {4096, 64}, {40000, 50}, {400000, 40}},
    .tolerance = 1e-10,
    .run = run_kernel,
};
