#include "../host.h"

void great_circles(int from, int to, const float *from_lat, const float *from_lon, const float *to_lat,
                   const float *to_lon, float *km);

static void run_kernel(SuiteRun *run) {
    const int from = run->size[0], to = run->size[1];
    INPUT(from_lat, F32, from, UNIFORM(-1, 1));
    INPUT(from_lon, F32, from, UNIFORM(-1, 1));
    INPUT(to_lat, F32, to, UNIFORM(-1, 1));
    INPUT(to_lon, F32, to, UNIFORM(-1, 1));
    OUTPUT(km, F32, from * to);
    if (run->mode == SUITE_CPU)
        great_circles(from, to, from_lat, from_lon, to_lat, to_lon, km);
    if (run->mode == SUITE_GPU)
        LAUNCH(great_circles_kernel, grid2(to, from), from, to, from_lat, from_lon, to_lat, to_lon, km);
}

const SuiteKernel suite_kernel = {
    .name = "great_circles",
    .family = "haversine",
    .params = {"from", "to"},
    .sizes = {{10, 9}, {60, 50}, {256, 256}, {3000, 200}, {2000, 2200}},
    .tolerance = 1e-4, /* the arc tangent magnifies float rounding */
    .run = run_kernel,
};
