#include "model/cost/cpu.h"

#include "features/table/totals.h"
#include "model/cost/cpu_memory.h"
#include "model/cost/shape.h"

#include <math.h>

/* A call, and the timer's own cost: it keeps an empty region's ratios finite. */
static const double call_s = 2e-8;

/* How many times one thread's work all threads get through. */
typedef struct {
    double vector, scalar, latency;
} Scaling;

/* Transfers between caches don't overlap with loads from L1 (the ECM model), but do with arithmetic. */
static Timing loop_timing(const CoreCost *core, const Timing *memory, const Scaling *scaling) {
    const double throughput = core->is_vectorised ? scaling->vector : scaling->scalar;
    Timing resources[3] = {*memory};
    resources[0].seconds[CAUSE_ARITHMETIC] = core->access_s / throughput;
    resources[1].seconds[CAUSE_ARITHMETIC] = core->arithmetic_s / throughput;
    resources[1].seconds[CAUSE_MATH_CALLS] = core->math_s / scaling->scalar;
    resources[2].seconds[CAUSE_CHAIN] = core->chain_s / scaling->latency;
    Timing timing = timing_overlap(resources, COUNT_OF(resources));
    timing.seconds[CAUSE_BRANCHES] += core->branch_s / scaling->latency;
    return timing;
}

/* The slowest thread's work over the mean, under a static schedule. */
static double imbalance(const CpuProfile *cpu, const Workload *work, int kernel, int loop) {
    const WorkLoop *divided = &work->loops[kernel];
    const double rounding = ceil(divided->trips / cpu->threads) * cpu->threads / fmax(1, divided->trips);
    return fmin(rounding * triangle_factor(work, loop, kernel, kernel), cpu->threads);
}

static double atomics_s(const CpuProfile *cpu, const Workload *work, int kernel, int end) {
    double total_ns = 0;
    for (size_t i = 0; i < work->access_count; i++) {
        const WorkAccess *access = &work->accesses[i];
        if (access->update != UPDATE_ATOMIC || access->loop < kernel || access->loop >= end)
            continue;
        const double bytes = work->arrays[access->array].bytes;
        const double contended_ns =
            type_is_float(access->type) ? cpu->atomic_spread_f32_ns : cpu->atomic_spread_i32_ns;
        /* A small array gets a reduction clause instead: a copy for each thread, added up one at a time. */
        const double copies_ns =
            work->loops[kernel].entries * cpu->threads * bytes / access->element_bytes * cpu->store_scalar_ns;
        total_ns += bytes <= cpu->l1_bytes ? copies_ns : access_executions(work, access) * contended_ns;
    }
    return total_ns * 1e-9;
}

static Timing kernel_on_threads(const CpuProfile *cpu, const Workload *work, int kernel,
                                const CoreCost *cores, const Timing *memory, const Timing *serial) {
    const Scaling scaling = {cpu->vector_scaling, cpu->scalar_scaling, cpu->latency_scaling};
    const WorkLoop *divided = &work->loops[kernel];
    const int end = loop_end(work, kernel);
    Timing timing = {0};
    for (int loop = kernel; loop < end; loop++) {
        const Timing even = loop_timing(&cores[loop], &memory[loop], &scaling);
        /* Threads that finish early leave their cores and the memory to the rest. */
        const double slowest_s =
            timing_total(&serial[loop]) / cpu->threads * imbalance(cpu, work, kernel, loop);
        const double even_s = timing_total(&even);
        const double uneven_s = even_s + slowest_s - timing_total(&serial[loop]) / cpu->threads;
        timing_add(&timing, &even, even_s > 0 ? uneven_s / even_s : 0);
    }
    const bool reduces = divided->int_reductions + divided->float_reductions > 0;
    timing.seconds[CAUSE_LAUNCHES] +=
        divided->entries * (reduces ? cpu->reduction_us : cpu->fork_join_us) * 1e-6;
    timing.seconds[CAUSE_ATOMICS] += atomics_s(cpu, work, kernel, end);
    return timing;
}

static Timing all_threads(const CpuProfile *cpu, const Reuse *reuse, const CoreCost *cores,
                          const Timing *serial, Arena *scratch) {
    const Workload *work = reuse->work;
    const Timing *memory = cpu_memory_costs(cpu, reuse, cores, true, scratch);
    Timing timing = {.seconds[CAUSE_ARITHMETIC] = call_s};
    for (int loop = 0; (size_t)loop < work->loop_count;) {
        const bool is_divided = work->loops[loop].role == ROLE_GRID;
        const Timing part =
            is_divided ? kernel_on_threads(cpu, work, loop, cores, memory, serial) : serial[loop];
        timing_add(&timing, &part, 1);
        loop = is_divided ? loop_end(work, loop) : loop + 1;
    }
    return timing;
}

static bool is_guessed(const Workload *work, int loop) {
    while (loop >= 0 && !work->loops[loop].trips_assumed)
        loop = work->loops[loop].parent;
    return loop >= 0;
}

CpuCost cpu_cost(const CpuProfile *cpu, const Workload *work, Arena *scratch) {
    const Reuse reuse = reuse_measure(work, CPU_LINE_BYTES, scratch);
    const CoreCost *cores = cpu_core_costs(cpu, work, scratch);
    Timing *serial = cpu_memory_costs(cpu, &reuse, cores, false, scratch);
    CpuCost cost = {.one_thread.seconds[CAUSE_ARITHMETIC] = call_s};
    for (int loop = 0; (size_t)loop < work->loop_count; loop++) {
        serial[loop] = loop_timing(&cores[loop], &serial[loop], &(Scaling){1, 1, 1});
        timing_add(&cost.one_thread, &serial[loop], 1);
    }
    const double total_s = timing_total(&cost.one_thread);
    double log_trips = 0;
    for (int loop = 0; (size_t)loop < work->loop_count; loop++) {
        const double share = timing_total(&serial[loop]) / total_s;
        cost.vector_share += cores[loop].is_vectorised ? share : 0;
        cost.guessed_share += is_guessed(work, loop) ? share : 0;
        log_trips += share * log(fmax(1, work->loops[loop].trips));
    }
    cost.mean_trips = exp(log_trips);
    if (work->has_port)
        cost.all_threads = all_threads(cpu, &reuse, cores, serial, scratch);
    return cost;
}
