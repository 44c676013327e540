#include "model/cost/gpu.h"

#include "features/table/totals.h"
#include "model/cost/gpu_memory.h"
#include "model/cost/shape.h"

#include <math.h>

/* Instructions that the source doesn't show, as nvcc emits them. */
static const double thread_instructions = 14; /* find the index, test the bounds, exit */
static const double access_instructions = 2;  /* the address and the access */
static const double loop_instructions = 1;    /* per iteration, after unrolling */
static const double entry_instructions = 8;
static const double reduction_instructions = 24, reduction_cycles = 800; /* of a block reduction */
/* Cycles between the instructions of a warp that has its scheduler to itself. */
static const double lone_issue_cycles = 2.5;
/* One SM alone gets this much more from L2 than its share of the whole. */
static const double l2_path_headroom = 1.2;
/* The share of a launch's cost that the GPU pays between two kernels however early they were queued. */
static const double launch_gap_share = 0.5;

/* One launch's instructions. */
typedef struct {
    Timing issue;  /* on a full GPU */
    Timing thread; /* the slowest thread alone, loads included */
} Instructions;

static double *access_counts(const Launch *launch, Arena *scratch) {
    double *counts = ARENA_ARRAY(scratch, double, (size_t)(launch->end - launch->kernel));
    for (size_t i = 0; i < launch->work->access_count; i++) {
        const WorkAccess *access = &launch->work->accesses[i];
        if (launch_holds(launch, access) &&
            (access->loop <= launch->bottom || !access_is_hoisted(launch->work, access)))
            counts[access->loop - launch->kernel] += access->per_iteration;
    }
    return counts;
}

/* Iterations of `loop` in the thread that has the most. */
static double longest_iterations(const Launch *launch, int loop) {
    if (loop <= launch->bottom && launch->x >= 0)
        return 1;
    return launch_lane_iterations(launch, loop) * launch->warp_lanes / WARP_THREADS / launch->threads *
           triangle_factor(launch->work, loop, launch->kernel, launch->bottom);
}

static void add_loop(const Launch *launch, int loop, double accesses, double wait_ns, Instructions *sum) {
    const GpuProfile *gpu = launch->gpu;
    const WorkLoop *own = &launch->work->loops[loop];
    const double issue_per_s = gpu->per_s.count[NUM_F32][WORK_FMA];
    const double hidden =
        accesses * access_instructions + 2 * (own->data_branches + own->index_branches) +
        (own->role == ROLE_THREAD ? loop_instructions + entry_instructions / fmax(1, own->trips)
         : loop == launch->bottom ? thread_instructions
                                  : 0);
    double lane_s[] = {[OPS_PLAIN] = hidden / issue_per_s, [OPS_MATH_CALLS] = 0};
    double slow_ns = 0; /* an operation of many instructions is mostly one chain of them */
    for (NumType type = 0; type < NUM_TYPE_COUNT; type++)
        for (WorkOp op = 0; op < WORK_OP_COUNT; op++) {
            lane_s[op_class(op)] += own->ops.count[type][op] / gpu->per_s.count[type][op];
            if (op == WORK_DIV || op >= WORK_SQRT)
                slow_ns += own->ops.count[type][op] * gpu->latency_ns.count[type][op];
        }
    const double lanes = launch_lane_iterations(launch, loop);
    sum->issue.seconds[CAUSE_ARITHMETIC] += lanes * lane_s[OPS_PLAIN];
    sum->issue.seconds[CAUSE_MATH_CALLS] += lanes * lane_s[OPS_MATH_CALLS];
    /* The counts average over the arms of a branch, but a warp runs both. */
    sum->issue.seconds[CAUSE_BRANCHES] +=
        lanes * (lane_s[OPS_PLAIN] + lane_s[OPS_MATH_CALLS]) * own->guarded_share;

    const double issue_ns = (mix_total(&own->ops) + hidden) * lone_issue_cycles / gpu->clock_ghz + slow_ns;
    const double chain_ns = own->role == ROLE_THREAD ? mix_price(&own->chain, &gpu->latency_ns) : 0;
    sum->thread.seconds[CAUSE_FEW_THREADS] +=
        longest_iterations(launch, loop) * (fmax(issue_ns, chain_ns) + wait_ns) * 1e-9;
}

/* Each block reduces through shuffles and shared memory, then adds to one address. */
static void add_reductions(const Launch *launch, Instructions *instructions, Timing *atomics) {
    const GpuProfile *gpu = launch->gpu;
    const WorkLoop *top = &launch->work->loops[launch->kernel];
    const double count = launch->x < 0 ? 0 : top->int_reductions + top->float_reductions;
    instructions->issue.seconds[CAUSE_ATOMICS] +=
        count * launch->blocks * BLOCK_THREADS * reduction_instructions / gpu->per_s.count[NUM_F32][WORK_FMA];
    instructions->thread.seconds[CAUSE_FEW_THREADS] += count * reduction_cycles / gpu->clock_ghz * 1e-9;
    if (count > 0)
        atomics->seconds[CAUSE_ATOMICS] +=
            launch->blocks * (top->float_reductions ? gpu->block_reduce_ns * 1e-9 : 1 / gpu->atomic_i32.one);
}

static void add_load(GpuLoad *sum, const GpuLoad *part, double times) {
    sum->arithmetic += part->arithmetic * times;
    sum->l1 += part->l1 * times;
    sum->l2 += part->l2 * times;
    sum->dram += part->dram * times;
    sum->sms += part->sms * times;
}

/* One launch without its overheads. `busy_s` gets the seconds for which each part works. */
static Timing run_timing(const Launch *launch, WorkLoop *loops, GpuLoad *busy_s, Arena *scratch) {
    const GpuProfile *gpu = launch->gpu;
    GpuMemory memory = gpu_memory_cost(launch, loops, scratch);
    const double *accesses = access_counts(launch, scratch);
    Instructions instructions = {0};
    for (int loop = launch->kernel; loop < launch->end; loop++)
        add_loop(launch, loop, accesses[loop - launch->kernel], memory.wait_ns[loop - launch->kernel],
                 &instructions);
    add_reductions(launch, &instructions, &memory.atomics);

    /* The busiest SM has a whole number of blocks, and its own path to L2. */
    const double crowding = ceil(launch->blocks / gpu->sms) * gpu->sms / launch->blocks;
    const double waves = fmax(1, launch->blocks * BLOCK_THREADS / (gpu->sms * gpu->threads_per_sm));
    enum { ISSUE, L1, L2, LATENCY, DRAM, ATOMICS, RESOURCE_COUNT };
    Timing resources[RESOURCE_COUNT] = {[L2] = memory.l2, [DRAM] = memory.dram, [ATOMICS] = memory.atomics};

    timing_add(&resources[ISSUE], &instructions.issue, 1);
    timing_add(&resources[L1], &memory.l1, 1);
    for (int part = ISSUE; part <= L2; part++) {
        const double idle = fmax(1, part == L2 ? crowding / l2_path_headroom : crowding) - 1;
        if (launch->blocks < gpu->sms && timing_largest(&resources[part]) != CAUSE_SCATTERED)
            resources[part].seconds[CAUSE_FEW_THREADS] += timing_total(&resources[part]) * idle;
        else
            timing_add(&resources[part], &resources[part], idle);
    }
    /* With every SM full, waiting is the fault of the memory and not of the grid. */
    const Cause waiting = waves == 1                                                  ? CAUSE_FEW_THREADS
                          : timing_total(&memory.dram) > timing_total(&memory.l2) / 2 ? CAUSE_MEMORY
                                                                                      : CAUSE_CACHE;
    const double waiting_s = waves * timing_total(&instructions.thread),
                 starting_s = launch->blocks * gpu->block_ns * 1e-9;
    resources[LATENCY].seconds[waiting_s > starting_s ? waiting : CAUSE_LAUNCHES] =
        fmax(waiting_s, starting_s);

    const Timing timing = timing_overlap(resources, RESOURCE_COUNT);
    *busy_s =
        (GpuLoad){timing_total(&instructions.issue), timing_total(&memory.l1), timing_total(&memory.l2),
                  timing_total(&memory.dram), timing_total(&timing) * fmin(1, launch->blocks / gpu->sms)};
    return timing;
}

/* Each part adds power in proportion to its load, between the probe's loads that exercise it alone. */
static double board_watts(const GpuPower *power, const GpuLoad *load) {
    const double core_w = power->fma_f32_w - power->launch_w, memory_w = power->stream_w - power->launch_w;
    const double watts = power->launch_w +
                         core_w * (0.1 * load->sms + 0.75 * load->arithmetic + 0.25 * load->l1) +
                         memory_w * (0.45 * load->l2 + 0.65 * load->dram);
    return power->power_limit_w > 0 ? fmin(watts, power->power_limit_w) : watts;
}

/* The region's final synchronisation, which gpu_cost adds, includes the first launch. */
static KernelCost kernel_cost(const Launch *launch, bool is_first, WorkLoop *loops, GpuLoad *busy_s,
                              Arena *scratch) {
    const GpuProfile *gpu = launch->gpu;
    GpuLoad launch_busy_s, load = {0};
    Timing one = run_timing(launch, loops, &launch_busy_s, scratch);
    const double run_s = timing_total(&one), launch_s = gpu->launch_us * 1e-6;
    const WorkLoop *top = &launch->work->loops[launch->kernel];
    /* The host queues the next launch while this one runs, unless it waits for a result. */
    const double queued_s =
        fmax(launch_s - run_s, launch_s * launch_gap_share) * fmax(0, 1 - is_first / launch->launches);
    one.seconds[CAUSE_LAUNCHES] += top->result_feeds_host ? gpu->readback_us * 1e-6 : queued_s;
    if (top->int_reductions + top->float_reductions > 0) /* the sum is cleared first */
        one.seconds[CAUSE_LAUNCHES] += launch_s * launch_gap_share;
    KernelCost cost = {.loop = launch->kernel, .launches = launch->launches, .threads = launch->threads};
    timing_add(&cost.timing, &one, launch->launches);
    add_load(&load, &launch_busy_s, 1 / timing_total(&one));
    add_load(busy_s, &launch_busy_s, launch->launches);
    cost.joules = timing_total(&cost.timing) * board_watts(&gpu->power, &load);
    return cost;
}

/* Statements between the kernels that touch their arrays need a kernel of one thread, or a small copy. */
static double host_statement_launches(const Workload *work, Arena *scratch) {
    bool *counted = ARENA_ARRAY(scratch, bool, work->loop_count);
    double launches = 0;
    for (const WorkAccess *access = work->accesses; access < work->accesses + work->access_count; access++)
        if (access->is_write && work->loops[access->loop].role == ROLE_HOST && !counted[access->loop]) {
            counted[access->loop] = true;
            launches += loop_iterations(&work->loops[access->loop]);
        }
    return launches;
}

GpuCost gpu_cost(const GpuProfile *gpu, const Workload *work, Arena *arena, Arena *scratch) {
    const Reuse reuse = reuse_measure(work, SECTOR_BYTES, scratch);
    WorkLoop *loops = arena_copy(scratch, work->loops, work->loop_count, sizeof *loops);
    const double idle_s =
        (gpu->launch_sync_us + host_statement_launches(work, scratch) * gpu->launch_us) * 1e-6;
    GpuCost cost = {.timing.seconds[CAUSE_LAUNCHES] = idle_s};
    double joules = idle_s * gpu->power.launch_w;
    GpuLoad busy_s = {0};
    VEC(KernelCost) kernels = {0};
    for (int loop = 0; (size_t)loop < work->loop_count; loop++) {
        if (!loop_is_kernel(work, loop) || loop_iterations(&work->loops[loop]) <= 0)
            continue;
        const Launch launch = launch_shape(gpu, &reuse, loop);
        const KernelCost kernel = kernel_cost(&launch, kernels.count == 0, loops, &busy_s, scratch);
        timing_add(&cost.timing, &kernel.timing, 1);
        joules += kernel.joules;
        VEC_PUSH(arena, &kernels, kernel);
    }
    cost.kernels = kernels.items;
    cost.kernel_count = kernels.count;
    cost.watts = joules / timing_total(&cost.timing);
    add_load(&cost.load, &busy_s, 1 / timing_total(&cost.timing));
    return cost;
}
