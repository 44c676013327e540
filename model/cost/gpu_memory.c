#include "features/table/totals.h"
#include "model/cost/gpu_launch.h"
#include "model/cost/shape.h"

#include <math.h>

/* Each half of a large L2 keeps its own copy of what its SMs read, so less fits than the size says. */
static const double l2_usable_share = 0.7;

/* nvcc unrolls a plain counted loop so that this many iterations wait for their loads together. */
static const double unrolled_iterations = 4, unrolled_short_iterations = 8, unrolled_constant_iterations = 16;
/* L1 has this many banks of 4 bytes, and looks up this many lines at once. */
enum { L1_BANKS = 32, L1_LINES_AT_ONCE = 2, SHORT_BODY_OPERATIONS = 3 };

/* Where one array's sectors come from in one launch. */
typedef struct {
    double l2_bytes, dram_bytes; /* read through L1 by regular accesses */
    double l1_share, l2_share;   /* of its random accesses, those that each cache serves */
    double cold_share;           /* of its footprint, what L2 no longer holds from the last launch */
    double requested_lines, requested_bytes; /* by warps, in regular reads */
} ArrayTraffic;

static bool is_inside(const Launch *launch, const WorkAccess *access) {
    return access->loop >= launch->kernel && access->loop < launch->end;
}

/* Whether neighbouring threads go to unrelated places. */
static bool is_random(const Launch *launch, const WorkAccess *access) {
    const Workload *work = launch->work;
    const WorkLoop *own = &work->loops[access->loop];
    /* A stretch that starts at a place held in data, as in a compressed sparse row, is a strided access. */
    if (own->trips_data_varying && access->stride_bytes[own->depth] != 0 &&
        !access_is_irregular_at(access, own->depth))
        return false;
    return launch->x >= 0 && access_is_irregular_at(access, work->loops[launch->x].depth);
}

/* Distinct units of `unit_bytes` that a warp touches. */
static double warp_units(const Launch *launch, const WorkAccess *access, double unit_bytes) {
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

/* Times that a warp makes the access in one launch. */
static double warp_requests(const Launch *launch, const WorkAccess *access) {
    const WorkLoop *own = &launch->work->loops[access->loop];
    const bool hoisted = own->role == ROLE_THREAD && access->update != UPDATE_ATOMIC &&
                         access_is_hoisted(launch->work, access);
    const double share = access->is_conditional ? 1 : access->per_iteration; /* some lane takes the branch */
    return launch_lane_iterations(launch, access->loop) / WARP_THREADS * share /
           (hoisted ? fmax(1, own->trips) : 1);
}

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

static ArrayTraffic *array_traffic(const Launch *launch, WorkLoop *loops, Arena *scratch) {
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
    return traffic;
}

static double atomic_s(const Launch *launch, const WorkAccess *access) {
    const GpuProfile *gpu = launch->gpu;
    const AtomicRates *rates = access->type == NUM_F32   ? &gpu->atomic_f32
                               : access->type == NUM_F64 ? &gpu->atomic_f64
                                                         : &gpu->atomic_i32;
    const Curve by_addresses = {3, {1, 256, 1 << 20}, {rates->one, rates->of_256, rates->spread}};
    const double addresses =
        reuse_of(launch->reuse, launch->kernel, access->array)->entry_bytes / access->element_bytes;
    /* L2 takes the neighbouring addresses of one sector together. */
    const double together = is_random(launch, access)
                                ? 1
                                : fmin(launch->warp_lanes / warp_units(launch, access, SECTOR_BYTES),
                                       (double)SECTOR_BYTES / access->element_bytes);
    return access_executions(launch->work, access) / launch->launches / curve_at(&by_addresses, addresses) /
           together;
}

/* Lanes that need different words of one bank take turns. */
static double bank_turns(const Launch *launch, const WorkAccess *access, double lines) {
    if (launch->x < 0 || is_random(launch, access))
        return 1;
    const long words =
        (long)fmod(fabs(access->stride_bytes[launch->work->loops[launch->x].depth]) / 4, L1_BANKS);
    return access_is_irregular_at(access, launch->work->loops[launch->x].depth)
               ? 1
               : fmin(lines, words ? (double)(words & -words) : L1_BANKS);
}

static void add_l1(const Launch *launch, const WorkAccess *access, GpuMemory *memory) {
    const GpuProfile *gpu = launch->gpu;
    const double requests = warp_requests(launch, access), lines = warp_units(launch, access, GPU_LINE_BYTES);
    const double full_lines = ceil(launch->warp_lanes * access->element_bytes / GPU_LINE_BYTES);
    const double plain_s = requests * fmin(lines, full_lines) * WARP_THREADS / gpu->l1_loads_per_s;
    memory->l1.seconds[CAUSE_CACHE] += plain_s;
    if (lines > full_lines)
        memory->l1.seconds[CAUSE_SCATTERED] +=
            fmax(0, requests * fmax(lines / L1_LINES_AT_ONCE, bank_turns(launch, access, lines)) /
                            gpu->l1_scattered_loads_per_s -
                        plain_s);
}

/* Returns the share of its requests that go past L1. */
static double add_random(const Launch *launch, const WorkAccess *access, const ArrayTraffic *traffic,
                         GpuMemory *memory) {
    const GpuProfile *gpu = launch->gpu;
    const double past_l1 = access->is_write ? 1 : 1 - traffic->l1_share;
    const double sectors = access_executions(launch->work, access) / launch->launches * past_l1;
    if (access->update != UPDATE_ATOMIC)
        memory->l2.seconds[CAUSE_SCATTERED] +=
            sectors / (access->is_write ? gpu->scatter_l2_per_s : gpu->gather_l2_per_s);
    memory->dram.seconds[CAUSE_SCATTERED] +=
        sectors * (1 - traffic->l2_share) /
        (access->is_write ? gpu->scatter_dram_per_s : gpu->gather_dram_per_s);
    return past_l1;
}

/* Stores go through to L2 a sector at a time, at half the rate of loads. */
static void add_store(const Launch *launch, const WorkAccess *access, GpuMemory *memory) {
    const GpuProfile *gpu = launch->gpu;
    const double requests = warp_requests(launch, access);
    const double streamed_s =
        requests * warp_units(launch, access, SECTOR_BYTES) * SECTOR_BYTES / (gpu->l2_gb_per_s / 2 * 1e9);
    const double lines = warp_units(launch, access, GPU_LINE_BYTES);
    const bool is_scattered = lines > ceil(launch->warp_lanes * access->element_bytes / GPU_LINE_BYTES);
    memory->l2.seconds[is_scattered ? CAUSE_SCATTERED : CAUSE_CACHE] +=
        is_scattered ? fmax(streamed_s, requests * lines / gpu->scatter_l2_per_s) : streamed_s;
}

/* The loads of one iteration wait together, so the slowest counts; one whose address is loaded waits twice.
 */
static void note_wait(const Launch *launch, const WorkAccess *access, double past_l1, double past_l2,
                      GpuMemory *memory) {
    const GpuProfile *gpu = launch->gpu;
    const WorkLoop *own = &launch->work->loops[access->loop];
    const ArrayUse *use = reuse_of(launch->reuse, access->loop, access->array);
    if (own->role == ROLE_THREAD && access_is_hoisted(launch->work, access))
        return;
    bool has_store = false;
    for (int array = 0; (size_t)array < launch->work->array_count; array++)
        has_store |= reuse_of(launch->reuse, access->loop, array)->is_written &&
                     reuse_of(launch->reuse, access->loop, array)->entry_bytes > SECTOR_BYTES;
    const bool unrolls = own->role == ROLE_THREAD && loop_is_innermost(launch->work, access->loop) &&
                         !own->has_early_exit && !(own->chain_loads > 0 && use->is_irregular) &&
                         !access->is_conditional && !(has_store && (own->may_overlap || use->is_written));
    const double together =
        unrolls ? fmin(own->trips_constant                             ? unrolled_constant_iterations
                       : mix_total(&own->ops) <= SHORT_BODY_OPERATIONS ? unrolled_short_iterations
                                                                       : unrolled_iterations,
                       fmax(1, own->trips))
                : 1;
    const double miss_ns = gpu->l2_latency_ns + past_l2 * (gpu->dram_latency_ns - gpu->l2_latency_ns);
    const double wait_ns =
        (gpu->l1_latency_ns + fmin(1, past_l1 * together) * (miss_ns - gpu->l1_latency_ns)) / together;
    double *slowest_ns = &memory->wait_ns[access->loop - launch->kernel];
    *slowest_ns = fmax(
        *slowest_ns, wait_ns * (access_is_irregular_at(access, own->depth) && own->chain_loads == 0 ? 2 : 1));
}

static bool is_atomic_read(const Launch *launch, const WorkAccess *read) {
    for (size_t i = 0; !read->is_write && i < launch->work->access_count; i++) {
        const WorkAccess *access = &launch->work->accesses[i];
        if (access->update != UPDATE_PLAIN && access->array == read->array && access->loop == read->loop)
            return true;
    }
    return false;
}

static void add_access(const Launch *launch, const WorkAccess *access, const ArrayTraffic *traffic,
                       GpuMemory *memory) {
    if (access->update == UPDATE_GRID_REDUCTION || is_atomic_read(launch, access))
        return;
    add_l1(launch, access, memory);
    if (access->update == UPDATE_ATOMIC)
        memory->atomics.seconds[CAUSE_ATOMICS] += atomic_s(launch, access);
    if (launch->work->arrays[access->array].is_private)
        return;
    if (is_random(launch, access)) {
        const double past_l1 = add_random(launch, access, traffic, memory);
        if (!access->is_write)
            note_wait(launch, access, fmin(1, past_l1 * launch->warp_lanes),
                      fmin(1, (1 - traffic->l2_share) * launch->warp_lanes), memory);
    } else if (access->is_write) {
        add_store(launch, access, memory);
    } else if (traffic->l2_bytes > 0) {
        /* A warp waits for a sector that another of its block has asked for too. */
        const double past_l1 = launch->work->loops[access->loop].role == ROLE_GRID
                                   ? 1
                                   : reuse_of(launch->reuse, access->loop, access->array)->new_share;
        const double whole = reuse_of(launch->reuse, launch->kernel, access->array)->entry_bytes;
        const double first_use =
            fmin(1, traffic->l2_bytes / traffic->requested_bytes * BLOCK_THREADS / WARP_THREADS);
        note_wait(launch, access, fmin(past_l1, first_use),
                  fmin(1, traffic->dram_bytes / fmax(whole, traffic->l2_bytes)), memory);
    }
}

GpuMemory gpu_memory_cost(const Launch *launch, WorkLoop *loops, Arena *scratch) {
    const Workload *work = launch->work;
    GpuMemory memory = {.wait_ns = ARENA_ARRAY(scratch, double, (size_t)(launch->end - launch->kernel))};
    ArrayTraffic *traffic = array_traffic(launch, loops, scratch);
    for (const WorkAccess *access = work->accesses; access < work->accesses + work->access_count; access++)
        if (is_inside(launch, access) && !access->is_write && !is_random(launch, access)) {
            const double requests = warp_requests(launch, access);
            traffic[access->array].requested_lines += requests * warp_units(launch, access, GPU_LINE_BYTES);
            traffic[access->array].requested_bytes +=
                requests * warp_units(launch, access, SECTOR_BYTES) * SECTOR_BYTES;
        }
    for (const WorkAccess *access = work->accesses; access < work->accesses + work->access_count; access++)
        if (is_inside(launch, access) && access_executions(work, access) > 0)
            add_access(launch, access, &traffic[access->array], &memory);
    const double dram_per_s = launch->gpu->peak_gb_per_s * 1e9;
    for (int array = 0; (size_t)array < work->array_count; array++) {
        const ArrayUse *use = reuse_of(launch->reuse, launch->kernel, array);
        const ArrayTraffic *own = &traffic[array];
        if (work->arrays[array].is_private)
            continue;
        if (own->requested_bytes > 0) {
            /* L2 serves a line's sectors together only if they are asked for together. */
            const double share = fmin(1, own->l2_bytes / own->requested_bytes);
            const double streamed_s = share * own->requested_bytes / (launch->gpu->l2_gb_per_s * 1e9);
            const double piecemeal_s = share * own->requested_lines / launch->gpu->gather_l2_per_s;
            memory.l2.seconds[piecemeal_s > 1.5 * streamed_s ? CAUSE_SCATTERED : CAUSE_CACHE] +=
                fmax(streamed_s, piecemeal_s);
        }
        const double read_bytes = own->requested_bytes > 0 ? own->dram_bytes
                                  : use->is_read           ? use->entry_bytes * own->cold_share
                                                           : 0;
        memory.dram.seconds[CAUSE_MEMORY] +=
            (read_bytes + (use->is_written ? use->entry_bytes * own->cold_share : 0)) / dram_per_s;
    }
    return memory;
}
