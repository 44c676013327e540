#include "../host.h"

struct sphere;
void cast_rays(int rays, int spheres, const float *slope_x, const float *slope_y, const struct sphere *scene,
               float *depth);

static void run_kernel(SuiteRun *run) {
    const int rays = run->size[0], spheres = run->size[1];
    INPUT(slope_x, F32, rays, UNIFORM(0, 2));
    INPUT(slope_y, F32, rays, UNIFORM(0, 2));
    INPUT(scene, F32, 4 * spheres, UNIFORM(0.2, 2));
    OUTPUT(depth, F32, rays);
    if (run->mode == SUITE_CPU)
        cast_rays(rays, spheres, slope_x, slope_y, scene, depth);
    if (run->mode == SUITE_GPU)
        LAUNCH(cast_rays_kernel, grid1(rays), rays, spheres, slope_x, slope_y, scene, depth);
}

const SuiteKernel suite_kernel = {
    .name = "cast_rays",
    .family = "ray_casting",
    .params = {"rays", "spheres"},
    .sizes = {{100, 12}, {2000, 20}, {16384, 60}, {900000, 8}, {300000, 250}},
    .tolerance = 1e-3, /* grazing rays take the root of a small difference */
    .outliers = 1e-3,  /* a grazing ray may hit or miss */
    .run = run_kernel,
};
