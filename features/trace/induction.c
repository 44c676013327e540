/* The end of a loop: scalars that follow a formula in the counter are replaced by it, loads that the loop
   leaves alone become invariant, and the test becomes a trip count. */
#include "features/trace/tracer.h"

#include <math.h>
#include <stdlib.h>

/* One formula can reveal another, through a step, a pointer or a load. */
enum { MAX_ROUNDS = 8 };

typedef struct {
    Trace *trace;
    const Loop *loop;
} Closing;

static const Sym *resolve(SymRewriter *r, const Sym *atom) {
    const Closing *closing = r->context;
    const Loop *loop = closing->loop;
    if (atom->kind == SYM_HEAD) {
        const Carried *carried = atom->ref;
        return carried->loop == loop ? carried->formula : NULL;
    }
    return atom->kind == SYM_LOAD ? memory_reload(closing->trace, loop, atom, sym_rewrite(r, atom->args[0]))
                                  : NULL;
}

/* Whether the loop goes on only while `head` is below (or, for a negative step, above) something. */
static bool is_bounded_by(SymPool *pool, const Sym *test, const Sym *head, int64_t step) {
    if (test->kind == SYM_AND)
        return is_bounded_by(pool, test->args[0], head, step) ||
               is_bounded_by(pool, test->args[1], head, step);
    return test->kind == SYM_GE &&
           sym_add_scaled(pool, test->args[0], step < 0 ? -1 : 1, head)->level < head->level;
}

/* Loops are taken to end. That says something about a test only if nothing else can end the loop. */
static bool is_only_way_out(const Loop *loop, const Sym *test) {
    return test->kind != SYM_AND && !loop->early_exit;
}

static const Sym *linear_formula(SymPool *pool, const Carried *carried, const Sym *step) {
    return sym_add(pool, carried->init, sym_mul(pool, carried->loop->counter, step));
}

/* next = (narrow type)(head + step) */
static const Sym *wrapping_formula(SymPool *pool, const Carried *carried, const Sym *next, const Sym *test) {
    const IrType *type = carried->var->type;
    if (next->term_count != 1 || next->terms[0].atom->kind != SYM_WRAP)
        return NULL;
    const Sym *sum = sym_offset(pool, next->terms[0].atom->args[0], next->constant);
    const Sym *step = sym_sub(pool, sum, carried->head);
    if (step->level >= carried->loop->depth || value_narrow(pool, sum, type) != next)
        return NULL;
    const Sym *formula = linear_formula(pool, carried, step);
    const bool unit_step = sym_is_constant(step) && llabs(step->constant) == 1;
    if (!unit_step || !is_bounded_by(pool, test, carried->head, step->constant))
        return value_narrow(pool, formula, type);
    /* A counter that wrapped before reaching its bound would never reach it. */
    const double last = step->constant > 0 ? carried->head->high : carried->head->low;
    const bool stops_in_range =
        isfinite(last) && sym_is(sym_substitute(pool, test, carried->head, sym_int(pool, (int64_t)last)), 0);
    return stops_in_range || is_only_way_out(carried->loop, test) ? formula
                                                                  : value_narrow(pool, formula, type);
}

static const Sym *geometric_formula(SymPool *pool, const Carried *carried, const Sym *next) {
    const Sym *counter = carried->loop->counter;
    if (next->term_count == 1 && !next->constant && next->terms[0].atom == carried->head &&
        next->terms[0].coefficient > 1)
        return sym_mul(pool, carried->init, sym_power(pool, next->terms[0].coefficient, counter));
    if ((next->kind == SYM_DIV || next->kind == SYM_FLOOR) && next->args[0] == carried->head &&
        sym_is_constant(next->args[1]) && next->args[1]->constant > 1)
        return sym_divide(pool, next->kind, carried->init, sym_power(pool, next->args[1]->constant, counter));
    return NULL;
}

static const Sym *find_formula(SymPool *pool, Carried *carried, const Sym *next, const Sym *test) {
    const Loop *loop = carried->loop;
    const IrTypeKind kind = carried->var->type->kind;
    if (next == carried->head)
        return carried->init;
    if (next->data_level < loop->depth) { /* it only remembers something about the previous iteration */
        const Sym *previous = sym_substitute(pool, next, loop->counter, sym_offset(pool, loop->counter, -1));
        if (sym_substitute(pool, previous, loop->counter, sym_int(pool, 0)) == carried->init)
            return previous;
        return sym_select(pool, sym_eq(pool, loop->counter, sym_int(pool, 0)), carried->init, previous);
    }
    if (kind != TYPE_INT && kind != TYPE_POINTER)
        return NULL;
    const Sym *step = sym_sub(pool, next, carried->head);
    if (step->level < loop->depth)
        return linear_formula(pool, carried, step);
    const Sym *formula = wrapping_formula(pool, carried, next, test);
    if (formula)
        return formula;
    formula = geometric_formula(pool, carried, next);
    carried->is_geometric = formula != NULL;
    return formula;
}

/* Unsigned arithmetic was left unwrapped on the way here, as if the scalar could never leave its range. */
static const Sym *with_wrap(SymPool *pool, const Carried *carried, const Sym *formula, const Sym *test) {
    const IrType *type = carried->var->type;
    if (carried->is_geometric) { /* an unsigned that keeps doubling reaches 0 */
        const bool overflows = type->is_unsigned && carried->next->kind == SYM_SUM &&
                               !is_bounded_by(pool, test, carried->head, 1);
        return overflows ? sym_op(pool, OP_NONE, WORK_LOGIC, type, formula, NULL) : formula;
    }
    if (!formula || !carried->is_compared)
        return formula;
    value_note_compared(carried->init);
    const Sym *rest = NULL;
    const Sym *step = sym_slope(pool, formula, carried->loop->counter, &rest);
    const bool is_bounded =
        !sym_is(step, 0) && is_bounded_by(pool, test, carried->head,
                                          step->term_count ? step->terms[0].coefficient : step->constant);
    return is_bounded ? formula : sym_wrap(pool, formula, 8 * (int)type->bytes);
}

static bool find_formulas(Tracer *t, Loop *loop, SymRewriter *r, const Sym *test) {
    bool progress = false;
    for (size_t i = loop->stores.first; i < loop->stores.end; i++) {
        Access *write = (Access *)t->trace->stores.items[i].access;
        if (!write)
            continue;
        const Sym *address = sym_rewrite(r, write->address);
        progress |= sym_base(address) != sym_base(write->address);
        write->address = address;
    }
    for (size_t i = 0; i < loop->carried.count; i++) {
        Carried *carried = loop->carried.items[i];
        if (!carried->formula) {
            const Sym *resolved = sym_rewrite(r, test);
            const Sym *formula = find_formula(t->pool, carried, sym_rewrite(r, carried->next), resolved);
            carried->formula = with_wrap(t->pool, carried, formula, resolved);
            progress |= carried->formula != NULL;
        }
    }
    return progress;
}

/* An unsigned bound such as n - 1 wraps only where the loop would run off any array. */
static const Sym *unwrap_bound(SymRewriter *r, const Sym *atom) {
    const Loop *loop = r->context;
    if (atom->kind == SYM_WRAP && atom->value >= 32 && atom->level < loop->depth &&
        !sym_is_large(atom->args[0]) && !sym_is_constant(atom->args[0]))
        return atom->args[0];
    return atom->kind == SYM_GE || atom->kind == SYM_NOT || atom->kind == SYM_EQ ? NULL : atom;
}

/* Narrows the loop's trip count by one part of its test, and returns that part as a bound on the counter.
   Clears `has_exact_trips` if the count doesn't capture the part. */
static const Sym *count_trips(SymPool *pool, Loop *loop, const Sym *test, bool is_whole) {
    if (test->kind == SYM_AND) {
        const Sym *first = count_trips(pool, loop, test->args[0], false);
        return sym_and(pool, first, count_trips(pool, loop, test->args[1], false));
    }
    const bool must_end = is_whole && !loop->early_exit;
    const bool differs = is_whole && test->kind == SYM_NOT && test->args[0]->kind == SYM_EQ;
    const Sym *rest = NULL, *slope = NULL;
    if (test->data_level < loop->depth && (test->kind == SYM_GE || differs))
        slope = sym_slope(pool, (differs ? test->args[0] : test)->args[0], loop->counter, &rest);
    if (!slope || rest->level >= loop->depth || slope->level >= loop->depth ||
        (differs ? !slope->constant || !sym_is_constant(slope) : slope->low >= 0)) {
        loop->has_exact_trips = false;
        return test;
    }
    if (differs) { /* it counts towards the value that ends it */
        const Sym *gap = sym_scale(pool, test->args[0]->args[0], slope->constant > 0 ? -1 : 1);
        const Sym *bound = count_trips(pool, loop, sym_ge(pool, gap, sym_int(pool, 1)), true);
        return must_end ? bound : test;
    }
    const Sym *step = sym_scale(pool, slope, -1);
    const Sym *trips = sym_offset(pool, sym_divide(pool, SYM_FLOOR, rest, step), 1);
    loop->trips = loop->trips ? sym_min(pool, loop->trips, trips) : trips;
    if (sym_is_constant(step))
        return test;
    loop->has_exact_trips &= must_end;
    /* With a step that isn't positive the loop would never end. */
    return must_end ? sym_and(pool, sym_and(pool, test, sym_ge(pool, step, sym_int(pool, 1))),
                              sym_ge(pool, rest, sym_int(pool, 0)))
                    : test;
}

static bool is_linear_in(SymPool *pool, const Sym *test, const Loop *loop) {
    const Sym *rest = NULL;
    return test->kind == SYM_GE &&
           sym_slope(pool, test->args[0], loop->counter, &rest)->level < loop->depth &&
           rest->level < loop->depth;
}

static void settle_test(Tracer *t, Loop *loop, const Sym **cell) {
    SymPool *pool = t->pool;
    SymRewriter unwrapper = {pool, &t->scratch, 0, unwrap_bound, loop, {0}};
    const Sym *written = is_only_way_out(loop, *cell) ? sym_rewrite(&unwrapper, *cell) : *cell;
    loop->has_exact_trips = !loop->early_exit;
    const Sym *test = sym_is(written, 0) ? written : count_trips(pool, loop, written, true);
    if (sym_is(test, 0))
        loop->trips = test;
    loop->has_exact_trips &= loop->trips != NULL;
    loop->is_counted = test->data_level < loop->depth &&
                       (loop->trips || (test->level == loop->depth && !is_linear_in(pool, test, loop)));
    if (loop->node->value) { /* the test lets the next iteration run */
        const Sym *first = sym_eq(pool, loop->counter, sym_int(pool, 0));
        loop->trips = loop->trips ? sym_offset(pool, sym_max(pool, loop->trips, sym_int(pool, 0)), 1) : NULL;
        loop->last_test = test;
        test = loop->is_counted
                   ? sym_or(pool, first,
                            sym_substitute(pool, test, loop->counter, sym_offset(pool, loop->counter, -1)))
                   : sym_int(pool, 1);
    }
    *cell = test;
    tracer_watch(t, &loop->trips);
    tracer_watch(t, &loop->last_test);
}

void induction_solve(Tracer *t, Loop *loop, size_t first_cell, const Sym **test) {
    Arena scratch = {0};
    SymRewriter r = {t->pool, &scratch, loop->depth, resolve, &(Closing){t->trace, loop}, {0}};
    for (int round = 0; round < MAX_ROUNDS && find_formulas(t, loop, &r, *test); round++)
        r.done = (Map){0};
    for (size_t i = first_cell; i < t->cells.count; i++) {
        const Sym **cell = t->cells.items[i];
        if (*cell)
            *cell = sym_rewrite(&r, *cell);
    }
    t->steps += (t->cells.count - first_cell) / 4;
    arena_free(&scratch);
    loop->is_closed = true;
    settle_test(t, loop, test);
}
