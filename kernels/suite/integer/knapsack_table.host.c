#include "../host.h"

void knapsack_table(int items, int capacity, const int *weight, const int *value, int *best);

static void run_kernel(SuiteRun *run) {
    const int items = run->size[0], capacity = run->size[1];
    INPUT(weight, I32, items, UNIFORM(1, 100));
    INPUT(value, I32, items, UNIFORM(1, 500));
    INOUT(best, I32, (items + 1) * capacity, ZERO);
    if (run->mode == SUITE_CPU)
        knapsack_table(items, capacity, weight, value, best);
    if (run->mode == SUITE_GPU) {
        for (int i = 0; i < items; i++)
            LAUNCH(knapsack_table_kernel, grid1(capacity), i, capacity, weight, value, best);
    }
}

const SuiteKernel suite_kernel = {
    .name = "knapsack_table",
    .family = "row_recurrence",
    .params = {"items", "capacity"},
    .sizes = {{12, 300}, {60, 1000}, {400, 4096}, {40, 200000}, {1000, 30000}},
    .run = run_kernel,
};
