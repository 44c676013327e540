#include "../host.h"

void game_of_life(int width, int height, int steps, uint8_t cells[height][width],
                  uint8_t next[height][width]);

static void run_kernel(SuiteRun *run) {
    const int width = run->size[0], height = run->size[1], steps = run->size[2];
    INOUT(cells, U8, width * height, UNIFORM(0, 1.5));
    INOUT(next, U8, width * height, ZERO);
    if (run->mode == SUITE_CPU)
        game_of_life(width, height, steps, cells, next);
    if (run->mode == SUITE_GPU) {
        for (int t = 0; t < steps; t++) {
            LAUNCH(game_of_life_step, grid2(width - 2, height - 2), width, height, cells, next);
            LAUNCH(game_of_life_copy, grid2(width - 2, height - 2), width, height, next, cells);
        }
    }
}

const SuiteKernel suite_kernel = {
    .name = "game_of_life",
    .family = "cellular_automaton",
    .params = {"width", "height", "steps"},
    .sizes = {{50, 40, 2}, {200, 160, 8}, {512, 512, 30}, {1900, 1100, 25}, {7000, 6000, 3}},
    .run = run_kernel,
};
