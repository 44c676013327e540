#include "../host.h"

int relax_distances(int nodes, const int *first_edge, const int *neighbour, const int *length,
                    const int *distance, int *next);

static void run_kernel(SuiteRun *run) {
    const int nodes = run->size[0];
    INPUT(first_edge, I32, nodes + 1, OFFSETS(6, 5));
    INPUT(neighbour, I32, nodes * 6, UNIFORM(0, nodes));
    INPUT(length, I32, nodes * 6, UNIFORM(1, 400));
    INPUT(distance, I32, nodes, UNIFORM(0, 1000));
    OUTPUT(next, I32, nodes);
    OUTPUT(improved, I32, 1);
    if (run->mode == SUITE_CPU)
        *(int *)improved = relax_distances(nodes, first_edge, neighbour, length, distance, next);
    if (run->mode == SUITE_GPU) {
        CLEAR(improved, int, 1);
        LAUNCH(relax_distances_kernel, grid1(nodes), nodes, first_edge, neighbour, length, distance, next,
               improved);
    }
}

const SuiteKernel suite_kernel = {
    .name = "relax_distances",
    .family = "shortest_paths",
    .params = {"nodes"},
    .sizes = {{400}, {6000}, {90000}, {524288}, {2500000}},
    .run = run_kernel,
};
