#include "../host.h"

void inside_polygon(int points, int corners, const double *px, const double *py, const double *cx,
                    const double *cy, uint8_t *inside);

static void run_kernel(SuiteRun *run) {
    const int points = run->size[0], corners = run->size[1];
    INPUT(px, F64, points, UNIFORM(-1, 1));
    INPUT(py, F64, points, UNIFORM(-1, 1));
    INPUT(cx, F64, corners, UNIFORM(-1, 1));
    INPUT(cy, F64, corners, UNIFORM(-1, 1));
    OUTPUT(inside, U8, points);
    if (run->mode == SUITE_CPU)
        inside_polygon(points, corners, px, py, cx, cy, inside);
    if (run->mode == SUITE_GPU)
        LAUNCH(inside_polygon_kernel, grid1(points), points, corners, px, py, cx, cy, inside);
}

const SuiteKernel suite_kernel = {
    .name = "inside_polygon",
    .family = "point_in_polygon",
    .params = {"points", "corners"},
    .sizes = {{100, 10}, {1500, 24}, {20000, 50}, {1048576, 6}, {200000, 200}},
    .run = run_kernel,
};
