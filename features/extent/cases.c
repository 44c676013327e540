/* Brings an offset and its conditions into a form that elimination can handle: polynomials in plain
   variables. Choices are split into cases, and every other operation becomes a variable with what is known
   about it. */
#include "features/extent/internal.h"

#include <limits.h>
#include <stdlib.h>

enum { MAX_CASES = 48, MAX_REWRITES = 600, ORDER_LAST = INT_MAX };

typedef struct {
    Finder *f;
    const Touch *touch;
    Needs fixed, counters;
    Syms data;    /* the atoms of the offset that are no formulas */
    Map formulas; /* values whose loads are all fixed, by id */
    int cases_left, rewrites_left;
    Pieces pieces;
} Search;

typedef struct {
    Facts facts;
    const Sym *first, *last;
    Syms explained; /* carried scalars whose facts are there */
    bool is_loose;
} Case;

static void explore(Search *s, Case c);

static bool varies(Search *s, const Sym *value) {
    return !is_fixed(s->f, value, s->fixed);
}

static bool moves_offset(Search *s, const Sym *value) {
    return finder_needs(s->f, value) & (s->counters | NEEDS_INDEX) & ~s->fixed;
}

static bool has_own_data(const Search *s, const Sym *value) {
    for (size_t i = 0; i < s->data.count; i++)
        if (sym_contains(value, s->data.items[i]))
            return true;
    return false;
}

static bool is_data(Search *s, const Sym *value) {
    if (!(finder_needs(s->f, value) & NEEDS_DATA) || !varies(s, value) ||
        map_get(&s->formulas, (uint64_t)value->id))
        return false;
    if (sym_is_opaque(value) || (value->kind == SYM_OP && (finder_needs(s->f, value) & NEEDS_UNKNOWN)))
        return true;
    for (size_t i = 0; i < (value->kind == SYM_SUM ? value->term_count : value->count); i++)
        if (is_data(s, value->kind == SYM_SUM ? value->terms[i].atom : value->args[i]))
            return true;
    map_put(s->f->arena, &s->formulas, (uint64_t)value->id, s);
    return false;
}

/* Whether ignoring `test` may let the offset go further than the code does. */
static bool matters(Search *s, const Sym *test) {
    if (!is_data(s, test))
        return moves_offset(s, test);
    return s->touch->doubts_data && moves_offset(s, test) && !(finder_needs(s->f, test) & NEEDS_UNKNOWN);
}

static void list_data(Search *s, const Sym *value) {
    if (!is_data(s, value) || syms_have(&s->data, value) || --s->rewrites_left < 0)
        return;
    if (sym_is_opaque(value) || value->kind == SYM_OP) {
        VEC_PUSH(s->f->arena, &s->data, value);
        return;
    }
    for (size_t i = 0; i < (value->kind == SYM_SUM ? value->term_count : value->count); i++)
        list_data(s, value->kind == SYM_SUM ? value->terms[i].atom : value->args[i]);
}

static Case copy_case(Search *s, const Case *c) {
    Case copy = *c;
    copy.facts = facts_copy(s->f, &c->facts);
    copy.explained.items =
        arena_copy(s->f->arena, c->explained.items, c->explained.count, sizeof(const Sym *));
    copy.explained.capacity = c->explained.count;
    return copy;
}

static void add_natural(Search *s, Case *c, const Sym *value, bool is_loose) {
    facts_add(s->f, &c->facts, (Fact){at_least_zero(s->f, value), 0, is_loose});
}

static void replace(Search *s, Case *c, const Sym *atom, const Sym *value) {
    SymPool *pool = s->f->pool;
    const Facts old = c->facts;
    c->facts = (Facts){0};
    for (size_t i = 0; i < old.count; i++) {
        Fact fact = old.items[i];
        fact.test = poly_substitute(pool, fact.test, atom, value);
        facts_add(s->f, &c->facts, fact);
    }
    c->first = poly_substitute(pool, c->first, atom, value);
    c->last = poly_substitute(pool, c->last, atom, value);
}

static bool is_in_offset(const Case *c, const Sym *atom) {
    return sym_contains(c->first, atom) || sym_contains(c->last, atom);
}

static Fact take_fact(Case *c, size_t index) {
    const Fact fact = c->facts.items[index];
    for (c->facts.count--; index < c->facts.count; index++)
        c->facts.items[index] = c->facts.items[index + 1];
    return fact;
}

/* Leaves only inequalities among the facts that vary. Returns whether it has dealt with the case. */
static bool split_conditions(Search *s, Case *c) {
    Finder *f = s->f;
    SymPool *pool = f->pool;
    for (size_t i = 0; i < c->facts.count;) {
        const Sym *test = c->facts.items[i].test;
        if (sym_is(test, 0))
            return true;
        if (test->kind == SYM_GE || !varies(s, test)) {
            i++;
            continue;
        }
        const Fact fact = take_fact(c, i);
        const bool differs = test->kind == SYM_NOT && test->args[0]->kind == SYM_EQ;
        if (test->kind == SYM_EQ) {
            facts_add(f, &c->facts, (Fact){at_least_zero(f, test->args[0]), fact.order, false});
            facts_add(f, &c->facts,
                      (Fact){at_least_zero(f, sym_scale(pool, test->args[0], -1)), fact.order, false});
            continue;
        }
        const bool is_relevant = is_data(s, test) ? has_own_data(s, test) : moves_offset(s, test);
        if (!(differs || test->kind == SYM_OR) || !is_relevant || s->cases_left <= 0) {
            c->is_loose |= matters(s, test);
            continue;
        }
        s->cases_left--;
        for (int side = 0; side < 2; side++) {
            const Sym *part = !differs ? test->args[side]
                                       : sym_ge(pool, sym_scale(pool, test->args[0]->args[0], side ? -1 : 1),
                                                sym_int(pool, 1));
            if (prove(f, &c->facts, sym_not(pool, part)))
                continue;
            Case branch = copy_case(s, c);
            if (side && !differs && !varies(s, test->args[0])) /* it may be what makes the second part safe */
                facts_add(f, &branch.facts, (Fact){sym_not(pool, test->args[0]), fact.order, false});
            facts_add(f, &branch.facts, (Fact){part, fact.order, false});
            explore(s, branch);
        }
        return true;
    }
    return false;
}

static bool is_division(const Sym *atom) {
    return (atom->kind >= SYM_DIV && atom->kind <= SYM_FLOOR) || (atom->kind == SYM_WRAP && atom->value < 32);
}

static const Sym *divisor_of(SymPool *pool, const Sym *atom) {
    return atom->kind == SYM_WRAP ? sym_int(pool, INT64_C(1) << atom->value) : atom->args[1];
}

static bool is_remainder(const Sym *atom) {
    return atom->kind == SYM_REM || atom->kind == SYM_WRAP;
}

/* The atoms of the case, and of the operands of divisions. */
static Syms list_atoms(Search *s, const Case *c) {
    Arena *arena = s->f->arena;
    Syms atoms = {0};
    poly_list_atoms(arena, c->first, &atoms);
    poly_list_atoms(arena, c->last, &atoms);
    for (size_t i = 0; i < c->facts.count; i++)
        if (c->facts.items[i].test->kind == SYM_GE)
            poly_list_atoms(arena, c->facts.items[i].test->args[0], &atoms);
    for (size_t i = 0; i < atoms.count; i++)
        for (size_t k = 0; is_division(atoms.items[i]) && k < atoms.items[i]->count; k++)
            poly_list_atoms(arena, atoms.items[i]->args[k], &atoms);
    return atoms;
}

/* Inner divisions come before outer ones, and small divisors before their multiples. */
static bool comes_before(SymPool *pool, const Sym *a, const Sym *b) {
    if (is_division(a) != is_division(b))
        return is_division(b);
    if (!is_division(a))
        return a->height > b->height;
    if (a->args[0] != b->args[0])
        return a->height < b->height;
    return divisor_of(pool, a) != divisor_of(pool, b) &&
           poly_divide(pool, divisor_of(pool, b), divisor_of(pool, a));
}

static const Sym *next_atom(Search *s, const Case *c) {
    const Syms atoms = list_atoms(s, c);
    const Sym *next = NULL;
    for (size_t i = 0; i < atoms.count; i++) {
        const Sym *atom = atoms.items[i];
        const bool is_carried = atom->kind == SYM_HEAD || atom->kind == SYM_EXIT;
        const bool is_plain = is_carried ? syms_have(&c->explained, atom) : sym_is_opaque(atom);
        if (!is_plain && varies(s, atom) && (!next || comes_before(s->f->pool, atom, next)))
            next = atom;
    }
    return next;
}

static const Sym *variable_for(Search *s, Case *c, const Sym *atom, int level) {
    SymPool *pool = s->f->pool;
    const Sym *x = finder_variable(s->f, finder_needs(s->f, atom), level);
    if (has_own_data(s, atom))
        VEC_PUSH(s->f->arena, &s->data, x);
    replace(s, c, atom, x);
    if (atom->low >= 0)
        add_natural(s, c, sym_offset(pool, x, -(int64_t)atom->low), false);
    return x;
}

/* Its tie to the counters is lost, which shows if anything else bears on them. */
static const Sym *detach(Search *s, Case *c, const Sym *atom) {
    const bool is_formula = !is_data(s, atom) && moves_offset(s, atom);
    for (size_t i = 0; is_formula && i < c->facts.count; i++)
        c->is_loose |= sym_contains(c->facts.items[i].test, atom) && !is_in_offset(c, atom);
    const Sym *x = variable_for(s, c, atom, atom->level);
    const Needs counters = finder_needs(s->f, atom) & NEEDS_COUNTERS & ~s->fixed;
    const Sym *others = poly_substitute(s->f->pool, c->last, x, sym_int(s->f->pool, 0));
    c->is_loose |= is_formula && is_in_offset(c, x) && (finder_needs(s->f, others) & counters);
    return x;
}

/* Returns whether it has dealt with the case. */
static bool split_choice(Search *s, Case *c, const Sym *atom, const Sym *test, const Sym *a, const Sym *b) {
    Finder *f = s->f;
    const bool is_relevant =
        is_in_offset(c, atom) || (is_data(s, atom) ? has_own_data(s, atom) : moves_offset(s, atom));
    const bool holds = is_relevant && prove(f, &c->facts, test);
    if (holds || (is_relevant && prove(f, &c->facts, sym_not(f->pool, test)))) {
        replace(s, c, atom, holds ? a : b);
        return false;
    }
    if (!is_relevant || s->cases_left <= 0) {
        c->is_loose |= matters(s, atom);
        variable_for(s, c, atom, atom->level);
        return false;
    }
    s->cases_left--;
    int order = ORDER_LAST;
    for (size_t i = 0; i < c->facts.count; i++)
        if (c->facts.items[i].order && c->facts.items[i].order < order &&
            sym_contains(c->facts.items[i].test, atom))
            order = c->facts.items[i].order;
    for (int side = 0; side < 2; side++) {
        Case branch = copy_case(s, c);
        replace(s, &branch, atom, side ? b : a);
        /* It goes ahead of the facts that the arms are in. */
        Facts facts = {0};
        facts_add(f, &facts, (Fact){side ? sym_not(f->pool, test) : test, order, false});
        for (size_t i = 0; i < branch.facts.count; i++)
            facts_add(f, &facts, branch.facts.items[i]);
        branch.facts = facts;
        explore(s, branch);
    }
    return true;
}

/* x = d * q + r, as when one counter runs over rows and columns. */
static void split_variable(Search *s, Case *c, const Sym *x, const Sym *d) {
    Finder *f = s->f;
    SymPool *pool = f->pool;
    const Sym *q = finder_variable(f, finder_needs(f, x), x->level),
              *r = finder_variable(f, finder_needs(f, x), x->level);
    const Syms atoms = list_atoms(s, c);
    for (size_t i = 0; i < atoms.count; i++) {
        const Sym *atom = atoms.items[i];
        const Sym *times =
            is_division(atom) && atom->args[0] == x ? poly_divide(pool, divisor_of(pool, atom), d) : NULL;
        if (!times)
            continue;
        const Sym *part = sym_divide(pool, is_remainder(atom) ? SYM_REM : SYM_DIV, q, times);
        replace(s, c, atom, is_remainder(atom) ? sym_add(pool, poly_mul(pool, d, part), r) : part);
    }
    /* Whole rows: a bound on x that is a multiple of d says nothing of r. */
    for (size_t i = 0; i < c->facts.count; i++) {
        Fact *fact = &c->facts.items[i];
        const Sym *rest = NULL,
                  *slope = fact->test->kind == SYM_GE ? sym_slope(pool, fact->test->args[0], x, &rest) : NULL;
        if (!slope || !(sym_is(slope, 1) || sym_is(slope, -1)))
            continue;
        const bool is_upper = slope->constant < 0;
        const Sym *rows = poly_divide(pool, sym_offset(pool, rest, is_upper), d);
        if (rows)
            fact->test =
                at_least_zero(f, sym_offset(pool, sym_add_scaled(pool, rows, slope->constant, q), -is_upper));
    }
    replace(s, c, x, sym_add(pool, poly_mul(pool, d, q), r));
    add_natural(s, c, q, false);
    add_natural(s, c, r, false);
    facts_add(f, &c->facts,
              (Fact){sym_ge(pool, d, sym_offset(pool, r, 1)), sym_is_constant(d) ? 0 : ORDER_LAST, false});
}

static bool lower_division(Search *s, Case *c, const Sym *atom) {
    Finder *f = s->f;
    SymPool *pool = f->pool;
    const Sym *a = atom->args[0], *d = divisor_of(pool, atom), *largest = sym_offset(pool, d, -1);
    const bool is_formula = !is_data(s, atom);
    if ((is_formula && !moves_offset(s, atom)) || !prove_or_assume(f, &c->facts, d)) {
        c->is_loose |= matters(s, atom);
        variable_for(s, c, atom, atom->level);
        return false;
    }
    /* Or the code itself would divide by 0. It goes first, so that no bound does. */
    facts_add(f, &c->facts,
              (Fact){at_least_zero(f, largest), finder_needs(f, d) & NEEDS_CARE ? ORDER_LAST : 0, false});
    const bool is_natural = prove_at_most(f, &c->facts, sym_int(pool, 0), a),
               truncates = atom->kind == SYM_DIV || atom->kind == SYM_REM;
    if (is_natural && is_formula && !varies(s, d) && (a->kind == SYM_COUNTER || a->kind == SYM_UNKNOWN)) {
        split_variable(s, c, a, d);
        return false;
    }
    if (!is_natural && truncates && (is_formula || atom->kind == SYM_DIV)) {
        const SymKind kind = atom->kind == SYM_DIV ? SYM_FLOOR : SYM_REM;
        const Sym *mirrored = sym_scale(pool, sym_divide(pool, kind, sym_scale(pool, a, -1), d), -1);
        return split_choice(s, c, atom, at_least_zero(f, a), sym_divide(pool, kind, a, d), mirrored);
    }
    if (!is_remainder(atom)) {
        const Sym *q = variable_for(s, c, atom, 0), *rest = sym_sub(pool, a, poly_mul(pool, d, q));
        facts_add(f, &c->facts, (Fact){at_least_zero(f, rest), ORDER_LAST, false});
        facts_add(f, &c->facts, (Fact){sym_ge(pool, largest, rest), ORDER_LAST, false});
        if (is_natural)
            add_natural(s, c, q, false);
        c->is_loose |= is_formula && varies(s, d);
        return false;
    }
    /* A remainder is taken to have all its values, but a conversion to a narrow type is not. */
    const Sym *r = detach(s, c, atom);
    const bool is_conversion =
        atom->kind == SYM_WRAP && (atom->value == 8 || atom->value >= 16) && !is_formula;
    facts_add(f, &c->facts,
              (Fact){sym_ge(pool, largest, r), ORDER_LAST,
                     is_conversion || (atom->kind == SYM_WRAP && !is_natural && atom->value % 8 == 0)});
    facts_add(
        f, &c->facts,
        (Fact){sym_ge(pool, r, is_natural || !truncates ? sym_int(pool, 0) : sym_scale(pool, largest, -1)),
               ORDER_LAST, !is_natural && truncates});
    if (is_natural && is_formula)
        facts_add(f, &c->facts, (Fact){sym_ge(pool, a, r), ORDER_LAST, false});
    return false;
}

static void lower_operation(Search *s, Case *c, const Sym *atom) {
    Finder *f = s->f;
    /* An index that wrapped would be outside any array. Under a division it may well wrap. */
    if (atom->kind == SYM_WRAP && !sym_is_large(atom->args[0]) && poly_has_atom(c->last, atom)) {
        replace(s, c, atom, atom->args[0]);
        add_natural(s, c, atom->args[0], false);
        return;
    }
    const bool is_mask = atom->kind == SYM_OP && atom->op == OP_AND && !atom->name;
    c->is_loose |= !is_mask && !is_data(s, atom) && moves_offset(s, atom);
    const Sym *x = detach(s, c, atom);
    for (size_t i = 0; is_mask && i < 2; i++)
        if (!is_data(s, atom->args[i]) && prove_at_most(f, &c->facts, sym_int(f->pool, 0), atom->args[i])) {
            add_natural(s, c, x, false);
            facts_add(f, &c->facts,
                      (Fact){sym_ge(f->pool, atom->args[i], x), ORDER_LAST, varies(s, atom->args[i])});
        }
}

static void explain(Search *s, Case *c, const Sym *atom) {
    VEC_PUSH(s->f->arena, &c->explained, atom);
    if (!syms_have(&s->data, atom))
        VEC_PUSH(s->f->arena, &s->data, atom);
    const Facts facts = carried_facts(s->f, atom);
    for (size_t i = 0; i < facts.count; i++)
        facts_add(s->f, &c->facts, (Fact){facts.items[i].test, ORDER_LAST, false});
}

static void finish(Search *s, const Case *c) {
    SymPool *pool = s->f->pool;
    const Sym *size = sym_int(pool, s->touch->element_bytes);
    Piece piece = {{0}, poly_floor(pool, c->first, size), poly_floor(pool, c->last, size), c->is_loose};
    const bool in_bytes = !poly_divide(pool, sym_offset(pool, c->first, -c->first->constant), size) ||
                          !poly_divide(pool, sym_offset(pool, c->last, -c->last->constant), size);
    if (in_bytes) {
        piece.low = c->first;
        piece.high = c->last;
    }
    if (!eliminate(s->f, &c->facts, s->fixed, &piece))
        return;
    if (in_bytes) {
        piece.low = piece.low ? poly_floor(pool, piece.low, size) : NULL;
        piece.high = piece.high ? poly_floor(pool, piece.high, size) : NULL;
    }
    VEC_PUSH(s->f->arena, &s->pieces, piece);
}

static void explore(Search *s, Case c) {
    SymPool *pool = s->f->pool;
    while (!split_conditions(s, &c)) {
        const Sym *atom = next_atom(s, &c);
        if (!atom) {
            finish(s, &c);
            return;
        }
        if (--s->rewrites_left < 0) {
            VEC_PUSH(s->f->arena, &s->pieces, (Piece){.is_loose = true});
            return;
        }
        bool is_done = false;
        if (atom->kind == SYM_SELECT)
            is_done = split_choice(s, &c, atom, atom->args[0], atom->args[1], atom->args[2]);
        else if (sym_is_condition(atom))
            is_done = split_choice(s, &c, atom, atom, sym_int(pool, 1), sym_int(pool, 0));
        else if (is_division(atom))
            is_done = lower_division(s, &c, atom);
        else if (atom->kind == SYM_HEAD || atom->kind == SYM_EXIT)
            explain(s, &c, atom);
        else
            lower_operation(s, &c, atom);
        if (is_done)
            return;
    }
}

static Needs counters_of(Finder *f, const Facts *conditions, const Sym *first, const Sym *last) {
    const Needs own = finder_needs(f, first) | finder_needs(f, last);
    Needs counters = (own & NEEDS_UNKNOWN) && (own & NEEDS_DATA) ? NEEDS_COUNTERS : own & NEEDS_COUNTERS;
    for (Needs before = 0; before != counters;) {
        before = counters;
        for (size_t i = 0; i < conditions->count; i++) {
            const Needs needs = finder_needs(f, conditions->items[i].test);
            if ((needs & counters) && !(needs & NEEDS_UNKNOWN))
                counters |= needs & NEEDS_COUNTERS;
        }
    }
    return counters;
}

Needs touch_counters(Finder *f, const Touch *touch) {
    return counters_of(f, &touch->conditions, touch->first, touch->last);
}

/* Whether a jump out of a loop may come before the end that its test sets. */
static bool may_stop_short(Search *s) {
    for (const Loop *loop = s->touch->site->loop; loop; loop = loop->site.loop)
        for (size_t i = 0; (loop_bit(loop) & s->counters & ~s->fixed) && i < loop->exits.count; i++) {
            const Sym *path = finder_path(s->f, loop, loop->exits.items[i]);
            if (!is_data(s, path) || matters(s, path))
                return true;
        }
    return false;
}

static bool is_loop_test(const Search *s, const Fact *fact) {
    for (const Loop *loop = s->touch->site->loop; loop; loop = loop->site.loop)
        if (loop->body->length == fact->order)
            return true;
    return false;
}

/* Puts a variable from 0 to `high` in the place of `index`, if the offset holds that only as a whole. Returns
 * its stride, or NULL. */
static const Sym *free_index(Search *s, Case *c, const Sym *index, const Sym *high, int order) {
    Finder *f = s->f;
    SymPool *pool = f->pool;
    const Term *unit = NULL;
    for (size_t i = 0; i < index->term_count; i++) {
        const Term *term = &index->terms[i];
        if (llabs(term->coefficient) == 1 && term->atom->kind != SYM_PRODUCT && varies(s, term->atom))
            unit = term;
    }
    const Sym *stride = unit ? sym_slope(pool, c->first, unit->atom, &(const Sym *){NULL}) : NULL;
    if (!stride || sym_is(stride, 0) || varies(s, stride) || varies(s, sym_sub(pool, c->last, c->first)))
        return NULL;
    const Sym *x = finder_variable(f, NEEDS_INDEX, TRACE_MAX_LOOP_DEPTH);
    const Sym *change = poly_mul(pool, sym_scale(pool, stride, unit->coefficient), sym_sub(pool, x, index));
    const Sym *first = sym_add(pool, c->first, change);
    Syms atoms = {0};
    poly_list_atoms(f->arena, index, &atoms);
    for (size_t i = 0; i < atoms.count; i++)
        if (varies(s, atoms.items[i]) && poly_has_atom(first, atoms.items[i]))
            return NULL;
    /* In a[index + j], a limit on the index says nothing of the array. */
    atoms = (Syms){0};
    poly_list_atoms(f->arena, first, &atoms);
    for (size_t i = 0; i < atoms.count; i++) {
        const Sym *slope = sym_slope(pool, first, atoms.items[i], &(const Sym *){NULL});
        if (atoms.items[i] != x && varies(s, atoms.items[i]) &&
            (slope == stride || slope == sym_scale(pool, stride, -1)))
            return NULL;
    }
    c->first = first;
    c->last = sym_add(pool, c->last, change);
    /* Further tests of the same index still count. */
    for (size_t i = 0; i < c->facts.count; i++) {
        const Sym *test = c->facts.items[i].test;
        const Sym *other =
            poly_substitute(pool, test, unit->atom,
                            sym_add_scaled(pool, unit->atom, unit->coefficient, sym_sub(pool, x, index)));
        if (other != test && !is_loop_test(s, &c->facts.items[i]) &&
            !(finder_needs(f, other) & (NEEDS_COUNTERS | NEEDS_DATA) & ~s->fixed & finder_needs(f, index)))
            c->facts.items[i].test = other;
    }
    facts_add(f, &c->facts, (Fact){at_least_zero(f, x), order, false});
    facts_add(f, &c->facts, (Fact){sym_ge(pool, high, x), order, false});
    return sym_scale(pool, stride, unit->coefficient);
}

/* Code that tests 0 <= index < n thereby says that the array has n places there. Which of them it gets to is
   of no interest, and would make a long formula. */
static void trust_range_checks(Search *s, Case *c) {
    SymPool *pool = s->f->pool;
    Case trusted = copy_case(s, c);
    Syms strides = {0};
    for (size_t i = 0; i < c->facts.count; i++)
        for (size_t k = 0; k < c->facts.count; k++) {
            const Fact low = trusted.facts.items[i], high = trusted.facts.items[k];
            if (low.test->kind != SYM_GE || high.test->kind != SYM_GE || low.test != c->facts.items[i].test ||
                !varies(s, low.test))
                continue;
            const Sym *index = low.test->args[0], *last = sym_add(pool, index, high.test->args[0]);
            const bool is_length =
                sym_is_constant(last) ||
                (last->term_count == 1 && last->terms[0].coefficient == 1 && last->constant == -1);
            const Sym *stride =
                is_length && !varies(s, last) && !is_loop_test(s, &low) && !is_loop_test(s, &high)
                    ? free_index(s, &trusted, index, last, low.order > high.order ? low.order : high.order)
                    : NULL;
            if (stride)
                VEC_PUSH(s->f->arena, &strides, stride);
        }
    /* A test of i says nothing of a[i + 1]. */
    for (size_t i = 0; i < strides.count; i++) {
        const Sym *stride = strides.items[i];
        if (stride->term_count ? poly_coefficient(trusted.first, stride->terms[0].atom) != 0
                               : trusted.first->constant < 0 || trusted.last->constant >= stride->constant)
            return;
    }
    *c = trusted;
}

/* So does code that clamps an index between 0 and a limit. */
static void trust_clamps(Search *s, Case *c) {
    Finder *f = s->f;
    const Sym *zero = sym_int(f->pool, 0);
    Syms atoms = {0};
    poly_list_atoms(f->arena, c->first, &atoms);
    for (size_t i = 0; i < atoms.count; i++) {
        const Sym *atom = atoms.items[i];
        Syms leaves = {0};
        poly_list_leaves(f->arena, atom, &leaves);
        for (size_t k = 0; varies(s, atom) && syms_have(&leaves, zero) && k < leaves.count; k++) {
            const Sym *limit = leaves.items[k];
            const Facts is_natural = {&(Fact){.test = at_least_zero(f, limit)}, 1, 1};
            if (limit == zero || varies(s, limit) || !prove_at_most(f, &is_natural, zero, atom) ||
                !prove_at_most(f, &is_natural, atom, limit))
                continue;
            /* With no place to clamp to, the code would be outside its array. */
            if (limit->high >= 0 && free_index(s, c, atom, limit, ORDER_LAST))
                break;
        }
    }
}

Pieces touch_bound(Finder *f, const Touch *touch, Needs fixed) {
    Search s = {.f = f,
                .touch = touch,
                .fixed = fixed,

                .cases_left = MAX_CASES,
                .rewrites_left = MAX_REWRITES};
    Case c = {.facts = facts_copy(f, &touch->conditions), .first = touch->first, .last = touch->last};
    if (touch->is_subscript) {
        trust_range_checks(&s, &c);
        trust_clamps(&s, &c);
    }
    const Facts conditions = c.facts;
    c.facts = (Facts){0};
    s.counters = counters_of(f, &conditions, c.first, c.last);
    c.is_loose = may_stop_short(&s);
    list_data(&s, c.first);
    list_data(&s, c.last);
    for (size_t i = 0; i < conditions.count; i++) {
        const Fact fact = conditions.items[i];
        if (!is_data(&s, fact.test) || has_own_data(&s, fact.test))
            facts_add(f, &c.facts, fact);
        else
            c.is_loose |= matters(&s, fact.test);
    }
    explore(&s, c);
    return s.pieces;
}

const Sym *value_bound(Finder *f, const Site *site, const Sym *value, int sign) {
    const Touch touch = {site, finder_conditions(f, site, NULL), value, value, 1, false, false};
    const Pieces pieces = touch_bound(f, &touch, 0);
    const Sym *zero = sym_int(f->pool, 0), *best = NULL;
    for (size_t i = 0; i < pieces.count; i++) {
        const Piece *piece = &pieces.items[i];
        const Sym *bound = sign < 0 ? piece->low : piece->high;
        if (!bound)
            return NULL;
        if (finder_needs(f, bound) & NEEDS_CARE)
            bound = sym_select(f->pool, facts_conjunction(f, &piece->when), bound, zero);
        best = best ? prove_extreme(f, &(Facts){0}, sign, best, bound) : bound;
    }
    return best ? best : zero;
}
