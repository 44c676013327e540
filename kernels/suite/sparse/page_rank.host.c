#include "../host.h"

void page_rank(int nodes, int steps, const int *first_link, const int *source, const int *out_degree,
               float *rank, float *share);

static void run_kernel(SuiteRun *run) {
    const int nodes = run->size[0], steps = run->size[1];
    INPUT(first_link, I32, nodes + 1, OFFSETS(10, 9));
    INPUT(source, I32, nodes * 10, UNIFORM(0, nodes));
    INPUT(out_degree, I32, nodes, UNIFORM(8, 16));
    INOUT(rank, F32, nodes, UNIFORM(0, 1));
    OUTPUT(share, F32, nodes);
    if (run->mode == SUITE_CPU)
        page_rank(nodes, steps, first_link, source, out_degree, rank, share);
    if (run->mode == SUITE_GPU) {
        for (int step = 0; step < steps; step++) {
            LAUNCH(page_rank_divide, grid1(nodes), nodes, out_degree, rank, share);
            LAUNCH(page_rank_collect, grid1(nodes), nodes, first_link, source, share, rank);
        }
    }
}

const SuiteKernel suite_kernel = {
    .name = "page_rank",
    .family = "spmv",
    .params = {"nodes", "steps"},
    .sizes = {{100, 3}, {1500, 10}, {20000, 15}, {131072, 20}, {900000, 6}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
