#include "model/cost/gpu_memory.h"

#include "features/table/totals.h"
#include "model/cost/gpu_traffic.h"
#include "model/cost/shape.h"

#include <math.h>

/* nvcc unrolls a plain counted loop so that this many iterations wait for their loads together. */
static const double unrolled_iterations = 4, unrolled_short_iterations = 8, unrolled_constant_iterations = 16;
/* L1 has this many banks of 4 bytes, and looks up this many lines at once. */
enum { L1_BANKS = 32, L1_LINES_AT_ONCE = 2, SHORT_BODY_OPERATIONS = 3 };

static double atomic_s(const Launch *launch, const WorkAccess *access) {
    const GpuProfile *gpu = launch->gpu;
    const AtomicRates *rates = access->type == NUM_F32   ? &gpu->atomic_f32
                               : access->type == NUM_F64 ? &gpu->atomic_f64
                                                         : &gpu->atomic_i32;
    const Curve by_addresses = {3, {1, 256, 1 << 20}, {rates->one, rates->of_256, rates->spread}};
    const double addresses =
        reuse_of(launch->reuse, launch->kernel, access->array)->entry_bytes / access->element_bytes;
    /* L2 takes the neighbouring addresses of one sector together. */
    const double together = warp_is_random(launch, access)
                                ? 1
                                : fmin(launch->warp_lanes / warp_units(launch, access, SECTOR_BYTES),
                                       (double)SECTOR_BYTES / access->element_bytes);
    return access_executions(launch->work, access) / launch->launches / curve_at(&by_addresses, addresses) /
           together;
}

/* Lanes that need different words of one bank take turns. */
static double bank_turns(const Launch *launch, const WorkAccess *access, double lines) {
    if (launch->x < 0 || warp_is_random(launch, access))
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

/* Iterations whose loads of this access are in flight together. */
static double iterations_in_flight(const Launch *launch, const WorkAccess *access) {
    const WorkLoop *own = &launch->work->loops[access->loop];
    const ArrayUse *use = reuse_of(launch->reuse, access->loop, access->array);
    if (own->role != ROLE_THREAD || !loop_is_innermost(launch->work, access->loop) || own->has_early_exit ||
        access->is_conditional || (own->chain_loads > 0 && use->is_irregular) || use->is_written)
        return 1;
    /* A load can't pass a store that might reach the same place. */
    for (int array = 0; own->may_overlap && (size_t)array < launch->work->array_count; array++)
        if (reuse_of(launch->reuse, access->loop, array)->is_written)
            return 1;
    const bool is_coalesced = warp_units(launch, access, GPU_LINE_BYTES) <= access->element_bytes;
    const double counted = is_coalesced && mix_total(&own->ops) <= SHORT_BODY_OPERATIONS
                               ? unrolled_short_iterations
                               : unrolled_iterations;
    return fmin(own->trips_constant ? unrolled_constant_iterations : counted, fmax(1, own->trips));
}

/* An iteration's loads wait together, so the slowest counts; one whose address is loaded waits twice. */
static void note_wait(const Launch *launch, const WorkAccess *access, double past_l1, double past_l2,
                      GpuMemory *memory) {
    const GpuProfile *gpu = launch->gpu;
    const WorkLoop *own = &launch->work->loops[access->loop];
    if (own->role == ROLE_THREAD && access_is_hoisted(launch->work, access))
        return;
    const double together = iterations_in_flight(launch, access);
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
    if (warp_is_random(launch, access)) {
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
        if (launch_holds(launch, access) && access_executions(work, access) > 0)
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
