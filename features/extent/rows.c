/* Rows behind pointers that each have a range of their own: a triangle's, a jagged array's, or every other
 * one. */
#include "features/extent/internal.h"

static const Sym *row_index(Finder *f, const Sym *slot) {
    return slot ? poly_divide(f->pool, slot, sym_int(f->pool, sizeof(void *))) : NULL;
}

/* The innermost loop that moves the index, and its step there. */
static const Loop *loop_over_rows(Finder *f, const Touch *touch, const Sym *index, const Sym **step,
                                  const Sym **rest) {
    const Loop *loop = touch->site->loop;
    while (loop && !(finder_needs(f, index) & loop_bit(loop)))
        loop = loop->site.loop;
    *step = loop ? sym_slope(f->pool, index, loop->counter, rest) : NULL;
    return loop && sym_is_constant(*step) && !sym_contains(*rest, loop->counter) ? loop : NULL;
}

static bool is_unit(const Sym *step) {
    return sym_is(step, 1) || sym_is(step, -1);
}

bool touch_skips_rows(Finder *f, const Touch *touch, const Sym *slot) {
    const Sym *index = row_index(f, slot), *step = NULL, *rest = NULL;
    const Loop *loop = index ? loop_over_rows(f, touch, index, &step, &rest) : NULL;
    if (!loop)
        return false;
    for (size_t i = 0; i < touch->conditions.count; i++) {
        const Sym *test = touch->conditions.items[i].test;
        if ((finder_needs(f, test) & NEEDS_DATA) && is_fixed(f, test, loop_bit(loop)))
            return true;
    }
    return !is_unit(step);
}

bool touch_in_row(Finder *f, const Touch *touch, const Sym *slot, const Sym *row, Touch *in_row) {
    SymPool *pool = f->pool;
    const Sym *index = row_index(f, slot), *step = NULL, *rest = NULL;
    if (!index || (finder_needs(f, index) & NEEDS_DATA))
        return false;
    *in_row = *touch;
    in_row->conditions = (Facts){0};
    const Loop *loop = loop_over_rows(f, touch, index, &step, &rest);
    if (!loop) {
        in_row->conditions = facts_copy(f, &touch->conditions);
        facts_add(f, &in_row->conditions,
                  (Fact){sym_eq(pool, index, row), touch->site->guard->length + 1, false});
        return true;
    }
    if (!loop->has_exact_trips || loop->last_test)
        return false;
    /* The row gives the counter, so that data about the row, such as its length, can be read. */
    const int64_t sign = step->constant < 0 ? -1 : 1;
    const Sym *distance = sym_scale(pool, sym_sub(pool, row, rest), sign),
              *size = sym_scale(pool, step, sign);
    const Sym *counter = poly_floor(pool, distance, size);
    const Fact is_reached = {
        sym_and(pool, at_least_zero(f, distance),
                sym_eq(pool, sym_divide(pool, SYM_REM, distance, size), sym_int(pool, 0))),
        loop->body->length, false};
    facts_add(f, &in_row->conditions, is_reached);
    for (size_t i = 0; i < touch->conditions.count; i++) {
        Fact fact = touch->conditions.items[i];
        fact.test = poly_substitute(pool, fact.test, loop->counter, counter);
        facts_add(f, &in_row->conditions, fact);
    }
    in_row->first = poly_substitute(pool, touch->first, loop->counter, counter);
    in_row->last = poly_substitute(pool, touch->last, loop->counter, counter);
    return true;
}
