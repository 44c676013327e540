#include "../host.h"

void follow_links(int nodes, int hops, const int *next, int *end);

static void run_kernel(SuiteRun *run) {
    const int nodes = run->size[0], hops = run->size[1];
    INPUT(next, I32, nodes, PERMUTATION);
    OUTPUT(end, I32, nodes);
    if (run->mode == SUITE_CPU)
        follow_links(nodes, hops, next, end);
    if (run->mode == SUITE_GPU)
        LAUNCH(follow_links_kernel, grid1(nodes), nodes, hops, next, end);
}

const SuiteKernel suite_kernel = {
    .name = "follow_links",
    .family = "pointer_chase",
    .params = {"nodes", "hops"},
    .sizes = {{200, 10}, {4000, 16}, {65536, 40}, {600000, 12}, {4000000, 3}},
    .run = run_kernel,
};
