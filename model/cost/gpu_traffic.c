#include "model/cost/gpu_traffic.h"

#include "features/table/totals.h"

#include <math.h>

/* Each half of a large L2 keeps its own copy of what its SMs read, so less fits than the size says. */
static const double l2_usable_share = 0.7;

/* Sectors of each array that one block touches. */
static double *block_footprints(const Launch *launch, WorkLoop *loops, Arena *scratch) {
    Workload block = *launch->work;
    block.loops = loops;
    for (int loop = launch->kernel; launch->x >= 0 && loop <= launch->bottom; loop++)
        loops[loop].trips = loops[loop].max_trips = loop == launch->x   ? launch->block_x
                                                    : loop == launch->y ? launch->block_y
                                                                        : 1;
    double *bytes = ARENA_ARRAY(scratch, double, block.array_count);
    for (int array = 0; (size_t)array < block.array_count; array++)
        if (reuse_of(launch->reuse, launch->kernel, array)->is_read)
            bytes[array] = workload_footprint_bytes(&block, launch->kernel, array, SECTOR_BYTES);
    for (int loop = launch->kernel; loop <= launch->bottom; loop++)
        loops[loop] = launch->work->loops[loop];
    return bytes;
}

/* How many times one thread sweeps over its part of `array`: once for each inner loop that reads it again. */
static double sweeps(const Launch *launch, int array) {
    const WorkLoop *bottom = &launch->work->loops[launch->bottom];
    const ArrayUse *use = reuse_of(launch->reuse, launch->bottom, array);
    double swept_bytes = 0;
    for (int loop = launch->bottom + 1; loop < launch->end; loop++)
        if (loop_is_innermost(launch->work, loop)) {
            const double entry_bytes = reuse_of(launch->reuse, loop, array)->entry_bytes;
            swept_bytes += entry_bytes > GPU_LINE_BYTES ? entry_bytes * launch->work->loops[loop].entries : 0;
        }
    return swept_bytes > 0 ? fmax(1, swept_bytes / (loop_iterations(bottom) * use->iteration_bytes)) : 1;
}

/* The share of `array` that L2 has lost since the last launch that used it. */
static double cold_share(const Launch *launch, int array, double l2_bytes) {
    double cold = 0, remaining = 1;
    for (int loop = launch->work->loops[launch->kernel].parent; loop >= 0;
         loop = launch->work->loops[loop].parent) {
        const double new_share = reuse_of(launch->reuse, loop, array)->new_share;
        cold += remaining * (1 - new_share) *
                (1 - sweep_hit_share(launch->reuse->iteration_bytes[loop], l2_bytes));
        remaining *= new_share;
    }
    return cold;
}

static void count_requests(const Launch *launch, ArrayTraffic *traffic) {
    const Workload *work = launch->work;
    for (const WorkAccess *access = work->accesses; access < work->accesses + work->access_count; access++)
        if (launch_holds(launch, access) && !access->is_write && !warp_is_random(launch, access)) {
            const double requests = warp_requests(launch, access);
            traffic[access->array].requested_lines += requests * warp_units(launch, access, GPU_LINE_BYTES);
            traffic[access->array].requested_bytes +=
                requests * warp_units(launch, access, SECTOR_BYTES) * SECTOR_BYTES;
        }
}

ArrayTraffic *array_traffic(const Launch *launch, WorkLoop *loops, Arena *scratch) {
    const GpuProfile *gpu = launch->gpu;
    const size_t count = launch->work->array_count;
    const double l1_bytes = gpu->shared_bytes_per_sm, l2_bytes = gpu->l2_bytes * l2_usable_share;
    const double *block_bytes = block_footprints(launch, loops, scratch);
    const double resident_blocks = fmin(launch->blocks, gpu->sms * gpu->threads_per_sm / BLOCK_THREADS);
    double working_bytes = 0, l1_working_bytes = 0;
    for (size_t array = 0; array < count; array++) {
        const double whole = reuse_of(launch->reuse, launch->kernel, (int)array)->entry_bytes;
        working_bytes += fmin(whole, block_bytes[array] * resident_blocks);
        l1_working_bytes += fmin(whole, block_bytes[array] * ceil(resident_blocks / gpu->sms));
    }
    ArrayTraffic *traffic = ARENA_ARRAY(scratch, ArrayTraffic, count);
    for (int array = 0; (size_t)array < count; array++) {
        const double whole = reuse_of(launch->reuse, launch->kernel, array)->entry_bytes;
        if (whole <= 0)
            continue;
        const double again = sweeps(launch, array) - 1;
        const bool stays_in_l1 = whole < l1_bytes / 4;
        ArrayTraffic *own = &traffic[array];
        own->cold_share = cold_share(launch, array, l2_bytes);
        own->l2_bytes = stays_in_l1 ? fmin(launch->blocks * block_bytes[array], gpu->sms * whole)
                                    : launch->blocks * block_bytes[array] *
                                          (1 + again * (1 - sweep_hit_share(l1_working_bytes, l1_bytes)));
        const double resident_bytes = fmin(whole, block_bytes[array] * resident_blocks);
        const double passes = launch->blocks / resident_blocks * resident_bytes / whole * (1 + again);
        own->dram_bytes =
            whole * (own->cold_share + fmax(0, passes - 1) * (1 - sweep_hit_share(working_bytes, l2_bytes)));
        own->l1_share = fmin(1, l1_bytes / 2 / whole);
        own->l2_share = fmin(1, l2_bytes / whole);
    }
    count_requests(launch, traffic);
    return traffic;
}
