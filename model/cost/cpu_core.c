#include "model/cost/cpu_core.h"

#include "features/table/totals.h"
#include "model/cost/cpu_body.h"
#include "model/cost/timing.h"

#include <math.h>

/* Typical of server cores since about 2020; no probe measures them. */
static const double issue_width = 4.5;          /* instructions a cycle */
static const double window_instructions = 400;  /* how far execution really runs ahead */
static const double waiting_instructions = 100; /* how many of those may be waiting for their inputs */
static const double loop_instructions = 1.5;    /* count and branch */
static const double load_instructions = 0.6;    /* most loads ride on another instruction */
static const double call_instructions = 60;     /* of libm, as they fill the window */
static const double entry_instructions = 6;     /* set up a loop */
static const double vector_entry_instructions = 20;
static const double predicted_trips = 64; /* the exit of a shorter loop with a fixed count is foreseen */
/* The source doesn't say how random the data is: halfway between sorted data and a coin toss. */
static const double data_branch_miss_rate = 0.15, varying_exit_miss_rate = 0.4;

typedef struct {
    double arithmetic_ns, access_ns, math_ns, branch_ns, instructions;
} Iteration;

/* The divider and the two kinds of ports work side by side. */
static void price_operations(const OpMix *ops, const OpMix *prices, double *ports_ns, double *math_ns) {
    double integer_ns = 0, float_ns = 0, divider_ns = 0;
    for (NumType type = 0; type < NUM_TYPE_COUNT; type++)
        for (WorkOp op = 0; op < WORK_OP_COUNT; op++) {
            double *unit = op_class(op) == OPS_MATH_CALLS || (op == WORK_MINMAX && type_is_float(type))
                               ? math_ns
                           : op == WORK_DIV || op == WORK_SQRT ? &divider_ns
                           : type_is_float(type)               ? &float_ns
                                                               : &integer_ns;
            *unit += ops->count[type][op] * prices->count[type][op];
        }
    *ports_ns = fmax(divider_ns, fmax(integer_ns, float_ns) + fmin(integer_ns, float_ns) / 2);
}

static Iteration scalar_iteration(const CpuProfile *cpu, const Body *body) {
    Iteration cost = {.instructions = mix_total(&body->ops) + body->loads * load_instructions + body->stores +
                                      body->data_branches + body->index_branches + loop_instructions};
    price_operations(&body->ops, &cpu->scalar_ns, &cost.arithmetic_ns, &cost.math_ns);
    cost.arithmetic_ns = fmax(cost.arithmetic_ns, fmax(1, cost.instructions / issue_width) / cpu->clock_ghz);
    cost.access_ns = fmax(body->loads * cpu->load_scalar_ns, body->stores * cpu->store_scalar_ns);
    cost.branch_ns = body->data_branches * data_branch_miss_rate * cpu->branch_miss_ns;
    return cost;
}

static Iteration vector_iteration(const CpuProfile *cpu, const WorkLoop *loop, const Body *body) {
    const double lanes = cpu->vector_bytes / fmax(4, body->narrowest_bytes);
    const double lone = body->lone_loads + body->lone_stores;
    const double both_arms = 1 + loop->guarded_share;
    Iteration cost = {.instructions =
                          (mix_total(&body->ops) * both_arms + loop_instructions) / lanes + 2 * lone +
                          (body->vector_loads + body->vector_stores + body->shuffles) / cpu->vector_bytes};
    price_operations(&body->ops, &cpu->vector_ns, &cost.arithmetic_ns, &cost.math_ns);
    /* A floating sum takes its terms out of the vector one by one. */
    const double shuffle_cycles = body->shuffles / cpu->vector_bytes + lone + loop->float_reductions;
    cost.arithmetic_ns = fmax(cost.arithmetic_ns * both_arms,
                              fmax(shuffle_cycles, cost.instructions / issue_width) / cpu->clock_ghz);
    cost.access_ns = fmax(body->vector_loads * cpu->load_vector_ns / cpu->vector_bytes +
                              body->lone_loads * cpu->load_scalar_ns,
                          body->vector_stores * cpu->store_vector_ns / cpu->vector_bytes +
                              body->lone_stores * cpu->store_scalar_ns);
    return cost;
}

static void add_iterations(CoreCost *cost, const Iteration *iteration, double count) {
    cost->arithmetic_s += iteration->arithmetic_ns * count * 1e-9;
    cost->access_s += iteration->access_ns * count * 1e-9;
    cost->math_s += iteration->math_ns * count * 1e-9;
    cost->branch_s += iteration->branch_ns * count * 1e-9;
}

static double chain_ns(const CpuProfile *cpu, const WorkLoop *loop, bool is_vectorised) {
    if (loop->is_independent && loop->float_reductions == 0)
        return loop->int_reductions && !is_vectorised ? cpu->latency_ns.count[NUM_I32][WORK_ADD] : 0;
    OpMix chain = loop->chain;
    double float_ops = 0;
    for (NumType type = NUM_F32; type <= NUM_F64; type++) {
        /* gcc leaves the multiply-add of a sum unfused, and the multiply doesn't wait. */
        if (loop->is_independent) {
            chain.count[type][WORK_ADD] += chain.count[type][WORK_FMA];
            chain.count[type][WORK_FMA] = 0;
        }
        for (WorkOp op = 0; op < WORK_OP_COUNT; op++)
            float_ops += chain.count[type][op];
    }
    /* The compiler or the core passes about half of the values through a register instead. */
    const double load_ns = (float_ops > 0 ? cpu->store_forward_ns : cpu->chase_ns.values[0]) / 2;
    return mix_price(&chain, &cpu->latency_ns) + loop->chain_loads * load_ns;
}

/* The chains of short independent entries run side by side, as far as the window reaches. */
static double side_by_side(const Workload *work, int loop, double instructions) {
    const WorkLoop *own = &work->loops[loop];
    if (own->parent <= 0 || !work->loops[own->parent].is_independent || own->has_early_exit)
        return 1;
    for (NumType type = NUM_F32; type <= NUM_F64; type++)
        for (WorkOp op = WORK_EXP; op < WORK_OP_COUNT; op++)
            instructions += own->ops.count[type][op] * call_instructions;
    return 1 + fmin(window_instructions / (own->trips * instructions + entry_instructions),
                    waiting_instructions / fmax(1, own->trips * mix_total(&own->chain)));
}

static CoreCost loop_cost(const CpuProfile *cpu, const Workload *work, int loop, int end) {
    const WorkLoop *own = &work->loops[loop];
    const Body body = body_gather(work, loop, end);
    const Iteration scalar = scalar_iteration(cpu, &body);
    CoreCost cost = {.instructions = scalar.instructions};
    double scalar_trips = own->trips;
    if (own->is_library || (end == loop_end(work, loop) && body_can_vectorise(own, &body))) {
        const Iteration vector = vector_iteration(cpu, own, &body);
        const double half_vector = cpu->vector_bytes / body.narrowest_bytes / 2;
        scalar_trips =
            own->trips == own->max_trips ? fmod(own->trips, half_vector) : fmin(own->trips, half_vector / 2);
        add_iterations(&cost, &vector, own->entries * (own->trips - scalar_trips));
        cost.is_vectorised = own->trips >= half_vector;
        cost.instructions = cost.is_vectorised ? vector.instructions : scalar.instructions;
    }
    add_iterations(&cost, &scalar, own->entries * scalar_trips);

    const double entry = cost.is_vectorised ? vector_entry_instructions : entry_instructions;
    cost.arithmetic_s += own->entries * entry / issue_width / cpu->clock_ghz * 1e-9;
    const double exit_miss_rate =
        own->trips_data_varying ? varying_exit_miss_rate
                                : own->trips * cost.instructions / scalar.instructions > predicted_trips;
    cost.branch_s += own->entries * exit_miss_rate * cpu->branch_miss_ns * 1e-9;

    cost.side_by_side = side_by_side(work, loop, scalar.instructions);
    /* A sum in memory is loaded again after each other store that might have changed it. */
    const double reload_ns =
        own->may_overlap && own->chain_loads == 0 && body.fixed_stores > 0 && body.stores > 1
            ? cpu->store_forward_ns
            : 0;
    cost.chain_s = loop_iterations(own) * (chain_ns(cpu, own, cost.is_vectorised) + reload_ns) /
                   cost.side_by_side * 1e-9;
    for (int inner = loop + 1; inner < end && !cost.is_vectorised; inner++) {
        const WorkLoop *part = &work->loops[inner];
        cost.chain_s += loop_iterations(part) * chain_ns(cpu, part, false) /
                        side_by_side(work, inner, 1 + mix_total(&part->ops)) * 1e-9;
    }
    return cost;
}

CoreCost *cpu_core_costs(const CpuProfile *cpu, const Workload *work, Arena *arena) {
    CoreCost *costs = ARENA_ARRAY(arena, CoreCost, work->loop_count);
    for (int loop = 0, next = 0; (size_t)loop < work->loop_count; loop = next) {
        const int end = loop_end(work, loop);
        next = loop + 1;
        while (next < end && loop_is_unrolled(work, next))
            next++;
        if (next < end)
            next = loop + 1;
        if (loop_iterations(&work->loops[loop]) > 0)
            costs[loop] = loop_cost(cpu, work, loop, next);
        for (int inner = loop + 1; inner < next; inner++)
            costs[inner].side_by_side = costs[loop].side_by_side;
    }
    return costs;
}
