#include "model/cost/cpu_core.h"

#include "features/table/totals.h"
#include "model/cost/shape.h"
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
static const double data_branch_miss_rate = 0.15;
/* gcc's own limits. */
enum {
    MAX_UNROLLED_TRIPS = 16,
    MAX_UNROLLED_OPERATIONS = 200,
    MAX_OVERLAP_CHECKS = 10,
    MAX_INTERLEAVED_ELEMENTS = 4
};

/* What one iteration does, with the inner loops that the compiler unrolls into it. */
typedef struct {
    OpMix ops;
    double loads, stores;
    double vector_loads, vector_stores; /* in bytes, for accesses that move by a few elements at most */
    double lone_loads, lone_stores;     /* those that a vector loop makes one element at a time */
    double shuffles;
    double data_branches, index_branches;
    double narrowest_bytes;
    double overlap_checks; /* pairs of rows that a vector loop must first prove apart */
    bool has_irregular;
} Body;

static bool is_unrolled(const Workload *work, int loop) {
    const WorkLoop *own = &work->loops[loop];
    if (!own->trips_constant || own->trips > MAX_UNROLLED_TRIPS || own->entries <= 0)
        return false;
    if (own->trips > MAX_UNROLLED_TRIPS / 2.0 && own->is_independent && own->float_reductions == 0)
        return false; /* its copies are vectorised as the loop would have been */
    double operations = 0;
    for (int inner = loop, end = loop_end(work, loop); inner < end; inner++)
        operations +=
            loop_iterations(&work->loops[inner]) / own->entries * (1 + mix_total(&work->loops[inner].ops));
    return operations <= MAX_UNROLLED_OPERATIONS;
}

static void add_access(const Workload *work, const WorkAccess *access, int loop, Body *body) {
    const WorkLoop *own = &work->loops[loop];
    const double count = access_executions(work, access) / loop_iterations(own);
    const double elements = fabs(access->stride_bytes[own->depth]) / access->element_bytes;
    const bool irregular = access_is_irregular_at(access, own->depth);
    if (access->loop == loop && access_is_hoisted(work, access))
        return;
    *(access->is_write ? &body->stores : &body->loads) += count;
    body->has_irregular |= irregular;
    if (irregular || elements > MAX_INTERLEAVED_ELEMENTS) {
        *(access->is_write ? &body->lone_stores : &body->lone_loads) += count;
    } else if (elements > 0) {
        *(access->is_write ? &body->vector_stores : &body->vector_loads) += count * access->element_bytes;
        body->shuffles += elements > 1 ? count * access->element_bytes * elements / 2 : 0;
        body->narrowest_bytes = fmin(body->narrowest_bytes, access->element_bytes);
    }
}

/* Accesses to one array that lie close together need one check between them. */
static double overlap_checks(const Workload *work, int loop) {
    enum { MAX_ROWS = 2 * MAX_OVERLAP_CHECKS, CLOSE_BYTES = 256 };
    const WorkAccess *rows[MAX_ROWS];
    bool written[MAX_ROWS] = {0};
    size_t count = 0;
    for (const WorkAccess *access = work->accesses; access < work->accesses + work->access_count; access++) {
        size_t row = 0;
        if (access->loop != loop)
            continue;
        while (row < count && (rows[row]->array != access->array ||
                               fabs(rows[row]->offset_bytes - access->offset_bytes) > CLOSE_BYTES))
            row++;
        if (row == MAX_ROWS)
            return INFINITY;
        if (row == count)
            rows[count++] = access;
        written[row] |= access->is_write;
    }
    double checks = 0;
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a; b++)
            checks += (written[a] || written[b]) && rows[a]->array != rows[b]->array;
    return checks;
}

/* The loops from `loop` up to `end` as one body. */
static Body gather_body(const Workload *work, int loop, int end) {
    Body body = {.narrowest_bytes = 8,
                 .overlap_checks = work->loops[loop].may_overlap ? overlap_checks(work, loop) : 0};
    for (int inner = loop; inner < end; inner++) {
        const WorkLoop *part = &work->loops[inner];
        const double times = loop_iterations(part) / loop_iterations(&work->loops[loop]);
        for (NumType type = 0; type < NUM_TYPE_COUNT; type++)
            for (WorkOp op = 0; op < WORK_OP_COUNT; op++) {
                body.ops.count[type][op] += times * part->ops.count[type][op];
                if (part->ops.count[type][op] > 0 && (type == NUM_I32 || type == NUM_F32))
                    body.narrowest_bytes = fmin(body.narrowest_bytes, 4);
            }
        body.data_branches += times * part->data_branches;
        body.index_branches += times * part->index_branches;
    }
    for (size_t i = 0; i < work->access_count; i++)
        if (work->accesses[i].loop >= loop && work->accesses[i].loop < end)
            add_access(work, &work->accesses[i], loop, &body);
    return body;
}

/* Without fast math, one call of libm keeps a loop scalar, and so does sqrt, which may set errno. */
static bool has_scalar_only_op(const OpMix *ops) {
    for (NumType type = 0; type < NUM_TYPE_COUNT; type++)
        for (WorkOp op = 0; op < WORK_OP_COUNT; op++)
            if (ops->count[type][op] > 0 && (type_is_float(type) ? op >= WORK_MINMAX : op == WORK_DIV))
                return true;
    return false;
}

static bool can_vectorise(const WorkLoop *loop, const Body *body) {
    const double lone = body->lone_loads + body->lone_stores;
    return loop->is_independent && !loop->has_early_exit && loop->depth > 0 && !body->has_irregular &&
           body->index_branches == 0 && body->overlap_checks <= MAX_OVERLAP_CHECKS &&
           !has_scalar_only_op(&body->ops) && lone * 4 <= mix_total(&body->ops);
}

/* Nanoseconds of one iteration. The divider and the two kinds of ports work side by side. */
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

/* Per iteration, in nanoseconds despite the names. */
static CoreCost scalar_iteration(const CpuProfile *cpu, const Body *body) {
    CoreCost cost = {.instructions = mix_total(&body->ops) + body->loads * load_instructions + body->stores +
                                     body->data_branches + body->index_branches + loop_instructions};
    price_operations(&body->ops, &cpu->scalar_ns, &cost.arithmetic_s, &cost.math_s);
    cost.arithmetic_s = fmax(cost.arithmetic_s, fmax(1, cost.instructions / issue_width) / cpu->clock_ghz);
    cost.access_s = fmax(body->loads * cpu->load_scalar_ns, body->stores * cpu->store_scalar_ns);
    cost.branch_s = body->data_branches * data_branch_miss_rate * cpu->branch_miss_ns;
    return cost;
}

static CoreCost vector_iteration(const CpuProfile *cpu, const WorkLoop *loop, const Body *body) {
    const double lanes = cpu->vector_bytes / fmax(4, body->narrowest_bytes);
    const double lone = body->lone_loads + body->lone_stores;
    const double both_arms = 1 + loop->guarded_share;
    CoreCost cost = {.instructions =
                         (mix_total(&body->ops) * both_arms + loop_instructions) / lanes + 2 * lone +
                         (body->vector_loads + body->vector_stores + body->shuffles) / cpu->vector_bytes,
                     .is_vectorised = true};
    price_operations(&body->ops, &cpu->vector_ns, &cost.arithmetic_s, &cost.math_s);
    /* A floating sum takes its terms out of the vector one by one. */
    const double shuffle_cycles = body->shuffles / cpu->vector_bytes + lone + loop->float_reductions;
    cost.arithmetic_s = fmax(cost.arithmetic_s * both_arms,
                             fmax(shuffle_cycles, cost.instructions / issue_width) / cpu->clock_ghz);
    cost.access_s = fmax(body->vector_loads * cpu->load_vector_ns / cpu->vector_bytes +
                             body->lone_loads * cpu->load_scalar_ns,
                         body->vector_stores * cpu->store_vector_ns / cpu->vector_bytes +
                             body->lone_stores * cpu->store_scalar_ns);
    return cost;
}

static void add_iterations(CoreCost *cost, const CoreCost *iteration, double count) {
    cost->arithmetic_s += iteration->arithmetic_s * count * 1e-9;
    cost->access_s += iteration->access_s * count * 1e-9;
    cost->math_s += iteration->math_s * count * 1e-9;
    cost->branch_s += iteration->branch_s * count * 1e-9;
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
    const Body body = gather_body(work, loop, end);
    const CoreCost scalar = scalar_iteration(cpu, &body);
    CoreCost cost = {.instructions = scalar.instructions};
    double scalar_trips = own->trips;
    if (own->is_library || (end == loop_end(work, loop) && can_vectorise(own, &body))) {
        const CoreCost vector = vector_iteration(cpu, own, &body);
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
    const bool exit_missed =
        own->trips_data_varying || own->trips * cost.instructions / scalar.instructions > predicted_trips;
    cost.branch_s += exit_missed ? own->entries * cpu->branch_miss_ns * 1e-9 : 0;

    cost.side_by_side = side_by_side(work, loop, scalar.instructions);
    cost.chain_s = loop_iterations(own) * chain_ns(cpu, own, cost.is_vectorised) / cost.side_by_side * 1e-9;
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
        while (next < end && is_unrolled(work, next))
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
