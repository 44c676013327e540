#include "model/cost/cpu_body.h"

#include "features/table/totals.h"
#include "model/cost/shape.h"
#include "model/cost/timing.h"

#include <math.h>

/* gcc's own limits. */
enum {
    MAX_UNROLLED_TRIPS = 16,
    MAX_UNROLLED_OPERATIONS = 200,
    MAX_OVERLAP_CHECKS = 10,
    MAX_INTERLEAVED_ELEMENTS = 4
};

bool loop_is_unrolled(const Workload *work, int loop) {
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
    /* A step of part of an element is the analyser's mean for a computed index. */
    const bool irregular = access_is_irregular_at(access, own->depth) || elements != floor(elements);
    if (access->loop == loop && access_is_hoisted(work, access))
        return;
    *(access->is_write ? &body->stores : &body->loads) += count;
    body->has_irregular |= irregular;
    body->fixed_stores +=
        access->loop == loop && access->is_write && !access_moves_at(access, own->depth) ? count : 0;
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

Body body_gather(const Workload *work, int loop, int end) {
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

bool body_can_vectorise(const WorkLoop *loop, const Body *body) {
    const double lone = body->lone_loads + body->lone_stores;
    return loop->is_independent && !loop->has_early_exit && loop->depth > 0 && !body->has_irregular &&
           body->index_branches == 0 && body->fixed_stores == 0 &&
           body->overlap_checks <= MAX_OVERLAP_CHECKS && !has_scalar_only_op(&body->ops) &&
           lone * 4 <= mix_total(&body->ops);
}
