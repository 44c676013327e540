#include "model/cost/gpu_launch.h"

#include "features/table/totals.h"
#include "model/cost/shape.h"

#include <math.h>

/* A warp runs as long as its longest lane. Where data decides, that is about this much above the mean. */
static const double varying_trips_factor = 1.8;
/* A programmer flattens a grid whose inner loop would leave half of each warp idle. */
enum { MAX_FLATTENED_TRIPS = WARP_THREADS / 2 };

Launch launch_shape(const GpuProfile *gpu, const Reuse *reuse, int kernel) {
    const Workload *work = reuse->work;
    Launch launch = {.gpu = gpu,
                     .work = work,
                     .reuse = reuse,
                     .kernel = kernel,
                     .bottom = kernel_grid_bottom(work, kernel),
                     .end = loop_end(work, kernel),
                     .x = kernel_thread_x(work, kernel),
                     .y = -1,
                     .launches = work->loops[kernel].entries,
                     .threads = kernel_threads(work, kernel),
                     .blocks = 1,
                     .block_x = 1,
                     .block_y = 1,
                     .warp_lanes = 1,
                     .warp_rows = 1};
    if (launch.x < 0)
        return launch;
    if (launch.bottom > kernel)
        launch.y = launch.x == launch.bottom ? launch.bottom - 1 : launch.bottom;
    const double x_trips = fmax(1, work->loops[launch.x].trips);
    if (launch.y >= 0 && x_trips <= MAX_FLATTENED_TRIPS) {
        launch.blocks = ceil(launch.threads / BLOCK_THREADS);
        launch.block_x = x_trips;
        launch.block_y = fmin(ceil(BLOCK_THREADS / x_trips), fmax(1, work->loops[launch.y].trips));
        launch.warp_lanes = fmin(launch.threads, WARP_THREADS);
        launch.warp_rows = launch.warp_lanes / x_trips;
        return launch;
    }
    for (int loop = kernel; loop <= launch.bottom; loop++) {
        const WorkLoop *grid = &work->loops[loop];
        const double width = loop == launch.y   ? BLOCK_THREADS / WARP_THREADS
                             : loop != launch.x ? 1
                             : launch.y < 0     ? BLOCK_THREADS
                                                : WARP_THREADS;
        const double trips = fmax(1, grid->trips), blocks = ceil(trips / width);
        /* A triangle is launched as its bounding box. */
        launch.blocks *= loop > kernel ? blocks * triangle_factor(work, loop, kernel, loop - 1) : blocks;
        if (loop == launch.x) {
            launch.block_x = fmin(trips, width);
            launch.warp_lanes = trips / ceil(trips / WARP_THREADS);
        } else if (loop == launch.y) {
            launch.block_y = fmin(trips, width);
        }
    }
    return launch;
}

double launch_lane_iterations(const Launch *launch, int loop) {
    const WorkLoop *loops = launch->work->loops;
    double iterations = loop_iterations(&loops[loop]) / launch->launches * WARP_THREADS / launch->warp_lanes;
    for (; launch->x >= 0 && loop > launch->bottom; loop = loops[loop].parent)
        if (loops[loop].trips_data_varying)
            return iterations * varying_trips_factor;
    return iterations;
}

bool launch_holds(const Launch *launch, const WorkAccess *access) {
    return access->loop >= launch->kernel && access->loop < launch->end;
}

bool warp_is_random(const Launch *launch, const WorkAccess *access) {
    const Workload *work = launch->work;
    const WorkLoop *own = &work->loops[access->loop];
    /* A stretch that starts at a place held in data, as in a compressed sparse row, is a strided access. */
    if (own->trips_data_varying && access->stride_bytes[own->depth] != 0 &&
        !access_is_irregular_at(access, own->depth))
        return false;
    return launch->x >= 0 && access_is_irregular_at(access, work->loops[launch->x].depth);
}

double warp_units(const Launch *launch, const WorkAccess *access, double unit_bytes) {
    if (launch->x < 0 || launch->work->arrays[access->array].is_private)
        return ceil(launch->warp_lanes * access->element_bytes / unit_bytes);
    const int depth = launch->work->loops[launch->x].depth;
    if (access_is_irregular_at(access, depth)) {
        const double units = fmax(1, launch->work->arrays[access->array].bytes / unit_bytes);
        return -units * expm1(-launch->warp_lanes / units);
    }
    const double row_lanes = launch->warp_lanes / launch->warp_rows;
    const double row_bytes = fabs(access->stride_bytes[depth]) * (row_lanes - 1) + access->element_bytes;
    const double row_units = fmin(row_lanes, ceil(row_bytes / unit_bytes));
    if (launch->warp_rows <= 1)
        return row_units;
    const int y_depth = launch->work->loops[launch->y].depth;
    const double span = access_is_irregular_at(access, y_depth)
                            ? INFINITY
                            : fabs(access->stride_bytes[y_depth]) * (launch->warp_rows - 1) + row_bytes;
    return fmin(launch->warp_rows * row_units, ceil(span / unit_bytes));
}

double warp_requests(const Launch *launch, const WorkAccess *access) {
    const WorkLoop *own = &launch->work->loops[access->loop];
    const bool hoisted = own->role == ROLE_THREAD && access->update != UPDATE_ATOMIC &&
                         access_is_hoisted(launch->work, access);
    const double share = access->is_conditional ? 1 : access->per_iteration; /* some lane takes the branch */
    return launch_lane_iterations(launch, access->loop) / WARP_THREADS * share /
           (hoisted ? fmax(1, own->trips) : 1);
}
