/* The end of a loop: scalars that follow a formula in the counter are replaced by it, loads that the loop
   leaves alone become invariant, and the test becomes a trip count. */
#include "features/trace/tracer.h"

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

/* Whether the loop goes on only while `head` is below (or above) something: then it can't wrap unnoticed. */
static bool is_bounded_by(SymPool *pool, const Sym *test, const Sym *head, int64_t step) {
    if (test->kind == SYM_AND)
        return is_bounded_by(pool, test->args[0], head, step) ||
               is_bounded_by(pool, test->args[1], head, step);
    return test->kind == SYM_GE && sym_add_scaled(pool, test->args[0], step, head)->level < head->level;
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
    return unit_step && is_bounded_by(pool, test, carried->head, step->constant)
               ? formula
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
            carried->formula =
                find_formula(t->pool, carried, sym_rewrite(r, carried->next), sym_rewrite(r, test));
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
    return atom->kind == SYM_AND || atom->kind == SYM_GE || atom->kind == SYM_NOT || atom->kind == SYM_EQ
               ? NULL
               : atom;
}

/* Narrows the loop's trip count by one part of its test, and returns that part as a bound on the counter. */
static const Sym *count_trips(SymPool *pool, Loop *loop, const Sym *test) {
    if (test->kind == SYM_AND) {
        const Sym *first = count_trips(pool, loop, test->args[0]);
        return sym_and(pool, first, count_trips(pool, loop, test->args[1]));
    }
    const bool differs = test->kind == SYM_NOT && test->args[0]->kind == SYM_EQ;
    if (test->data_level >= loop->depth || (test->kind != SYM_GE && !differs))
        return test;
    const Sym *rest = NULL;
    const Sym *slope = sym_slope(pool, (differs ? test->args[0] : test)->args[0], loop->counter, &rest);
    if (rest->level >= loop->depth || slope->level >= loop->depth || (differs && !sym_is_constant(slope)))
        return test;
    if (differs && slope->constant) { /* it counts towards the value that ends it */
        const Sym *gap = sym_scale(pool, test->args[0]->args[0], slope->constant > 0 ? -1 : 1);
        return count_trips(pool, loop, sym_ge(pool, gap, sym_int(pool, 1)));
    }
    if (slope->low >= 0)
        return test;
    const Sym *step = sym_scale(pool, slope, -1);
    const Sym *trips = sym_offset(pool, sym_divide(pool, SYM_FLOOR, rest, step), 1);
    loop->trips = loop->trips ? sym_min(pool, loop->trips, trips) : trips;
    /* With a step that isn't positive the loop would never end. */
    return sym_is_constant(step) ? test
                                 : sym_and(pool, sym_and(pool, test, sym_ge(pool, step, sym_int(pool, 1))),
                                           sym_ge(pool, rest, sym_int(pool, 0)));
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
    const Sym *test = count_trips(pool, loop, sym_rewrite(&unwrapper, *cell));
    if (sym_is(test, 0))
        loop->trips = test;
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
