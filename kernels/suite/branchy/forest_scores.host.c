#include "../host.h"

void forest_scores(int samples, int features, int trees, const float *x, const int *feature,
                   const float *value, float *score);

static void run_kernel(SuiteRun *run) {
    const int samples = run->size[0], features = run->size[1], trees = run->size[2];
    INPUT(x, F32, samples * features, UNIFORM(0, 1));
    INPUT(feature, I32, trees * 256, UNIFORM(0, features));
    INPUT(value, F32, trees * 256, UNIFORM(0, 1));
    OUTPUT(score, F32, samples);
    if (run->mode == SUITE_CPU)
        forest_scores(samples, features, trees, x, feature, value, score);
    if (run->mode == SUITE_GPU)
        LAUNCH(forest_scores_kernel, grid1(samples), samples, features, trees, x, feature, value, score);
}

const SuiteKernel suite_kernel = {
    .name = "forest_scores",
    .family = "decision_tree",
    .params = {"samples", "features", "trees"},
    .sizes = {{20, 8, 5}, {300, 16, 20}, {4096, 32, 30}, {300000, 12, 4}, {40000, 50, 100}},
    .tolerance = 1e-5,
    .run = run_kernel,
};
