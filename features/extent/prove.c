/* Proofs that a polynomial isn't negative: one atom after another is replaced by one of its bounds. */
#include "features/extent/internal.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_KNOWN = 96, MAX_DEPTH = 14, STEPS_PER_PROOF = 150, MAX_IMPLIED = 4 };

typedef struct {
    Finder *f;
    const Sym *known[MAX_KNOWN]; /* each is >= 0 */
    bool is_used[MAX_KNOWN];
    size_t count;
    int steps_left;
} Prover;

static bool shows(Prover *p, const Sym *goal, int depth);

static void learn(Prover *p, const Sym *test) {
    if (test->kind == SYM_AND) {
        learn(p, test->args[0]);
        learn(p, test->args[1]);
    }
    for (int sign = 1; sign >= (test->kind == SYM_EQ ? -1 : 1); sign -= 2)
        if ((test->kind == SYM_GE || test->kind == SYM_EQ) && p->count < MAX_KNOWN) {
            p->is_used[p->count] = false;
            p->known[p->count++] = sym_scale(p->f->pool, test->args[0], sign);
        }
}

static bool has_same_terms(const Sym *a, const Sym *b) {
    bool same = a->term_count == b->term_count;
    for (size_t i = 0; same && i < a->term_count; i++)
        same = a->terms[i].atom == b->terms[i].atom && a->terms[i].coefficient == b->terms[i].coefficient;
    return same;
}

static bool shows_arm(Prover *p, const Sym *goal, const Sym *choice, bool is_first, int depth) {
    SymPool *pool = p->f->pool;
    const Sym *test = is_first ? choice->args[0] : sym_not(pool, choice->args[0]);
    const size_t count = p->count;
    learn(p, test);
    const bool shown =
        shows(p, poly_substitute(pool, goal, choice, choice->args[is_first ? 1 : 2]), depth + 1);
    p->count = count;
    return shown ||
           (test->kind == SYM_GE && shows(p, sym_sub(pool, sym_int(pool, -1), test->args[0]), depth + 1));
}

/* What the definition of `x` says about it. */
static size_t implied_by_atom(Prover *p, const Sym *x, int depth, const Sym *implied[MAX_IMPLIED]) {
    SymPool *pool = p->f->pool;
    size_t count = 0;
    if (isfinite(x->low))
        implied[count++] = sym_offset(pool, x, -(int64_t)x->low);
    if (x->high < INT32_MAX)
        implied[count++] = sym_sub(pool, sym_int(pool, (int64_t)x->high), x);
    if (x->kind < SYM_DIV || x->kind > SYM_FLOOR)
        return count;
    const Sym *a = x->args[0], *d = x->args[1], *largest = sym_offset(pool, d, -1);
    if (x->kind != SYM_FLOOR && !shows(p, largest, depth + 1))
        return count;
    const bool is_natural = (x->kind != SYM_FLOOR || !sym_is_constant(d)) && shows(p, a, depth + 1);
    const Sym *rest = x->kind == SYM_REM ? x : sym_sub(pool, a, poly_mul(pool, d, x));
    if (is_natural) {
        implied[0] = x;
        count += !count;
    }
    implied[count++] = is_natural || x->kind == SYM_FLOOR ? rest : sym_add(pool, rest, largest);
    implied[count++] = sym_sub(pool, largest, rest);
    return count;
}

typedef struct {
    const Sym *goal, *x, *slope;
    int sign; /* of the slope; 0 if unknown */
} Pivot;

/* The goal without x, by way of `fact`; NULL if that doesn't bound it on the right side. */
static const Sym *reduced(Prover *p, const Pivot *pivot, const Sym *fact, int depth) {
    SymPool *pool = p->f->pool;
    if (!poly_has_atom(fact, pivot->x))
        return NULL;
    const Sym *slope = sym_slope(pool, fact, pivot->x, &(const Sym *){NULL});
    if (!sym_is_constant(slope)) {
        const Sym *ratio = poly_divide(pool, pivot->slope, slope);
        return ratio && shows(p, ratio, depth + 1) ? sym_sub(pool, pivot->goal, poly_mul(pool, ratio, fact))
                                                   : NULL;
    }
    if (!pivot->sign || (slope->constant > 0) != (pivot->sign > 0))
        return NULL;
    const int64_t scale = llabs(slope->constant);
    return sym_add_scaled(pool, sym_offset(pool, sym_scale(pool, pivot->goal, scale), scale - 1),
                          -pivot->sign, poly_mul(pool, pivot->slope, fact));
}

static bool shows_by(Prover *p, const Sym *goal, const Sym *x, int depth) {
    SymPool *pool = p->f->pool;
    Pivot pivot = {goal, x, sym_slope(pool, goal, x, &(const Sym *){NULL}), 0};
    pivot.sign =
        shows(p, pivot.slope, depth + 1) ? 1 : -(int)shows(p, sym_scale(pool, pivot.slope, -1), depth + 1);
    for (size_t i = p->count; i-- > 0;) {
        const Sym *next = p->is_used[i] ? NULL : reduced(p, &pivot, p->known[i], depth);
        if (!next)
            continue;
        p->is_used[i] = sym_is_constant(pivot.slope);
        const bool shown = shows(p, next, depth + 1);
        p->is_used[i] = false;
        if (shown)
            return true;
    }
    const Sym *implied[MAX_IMPLIED];
    for (size_t i = implied_by_atom(p, x, depth, implied); i-- > 0;) {
        const Sym *next = reduced(p, &pivot, implied[i], depth);
        if (next && shows(p, next, depth + 1))
            return true;
    }
    return false;
}

static bool is_in_product(const Sym *goal, const Sym *x) {
    for (size_t i = 0; i < goal->term_count; i++)
        if (goal->terms[i].atom->kind == SYM_PRODUCT && poly_has_atom(goal->terms[i].atom, x))
            return true;
    return false;
}

/* Every proof must get rid of a lone atom, so it is enough to try the one with the fewest bounds. */
static const Sym *lone_atom(const Prover *p, const Sym *goal) {
    const Sym *best = NULL;
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < goal->term_count; i++) {
        const Term term = goal->terms[i];
        if (term.atom->kind == SYM_PRODUCT || is_in_product(goal, term.atom))
            continue;
        if (term.atom->kind >= SYM_DIV) /* what it is made of may cancel others */
            return term.atom;
        size_t bounds = 0;
        for (size_t k = 0; k < p->count; k++) {
            const int64_t coefficient = p->is_used[k] ? 0 : poly_coefficient(p->known[k], term.atom);
            bounds += coefficient && (coefficient > 0) == (term.coefficient > 0);
        }
        best = bounds <= fewest ? term.atom : best;
        fewest = bounds <= fewest ? bounds : fewest;
    }
    return best;
}

static bool shows(Prover *p, const Sym *goal, int depth) {
    if (goal->low >= 0 || goal->high < 0)
        return goal->low >= 0;
    if (sym_content(goal) > 1)
        goal = at_least_zero(p->f, goal)->args[0];
    for (size_t i = 0; i < p->count; i++)
        if (has_same_terms(goal, p->known[i]) && goal->constant >= p->known[i]->constant)
            return true;
    if (depth > MAX_DEPTH || --p->steps_left < 0 || --p->f->steps_left < 0)
        return false;
    Syms atoms = {0};
    poly_list_atoms(p->f->arena, goal, &atoms);
    for (size_t i = 0; i < atoms.count; i++)
        if (atoms.items[i]->kind == SYM_SELECT && shows_arm(p, goal, atoms.items[i], true, depth) &&
            shows_arm(p, goal, atoms.items[i], false, depth))
            return true;
    for (size_t i = 0; i < atoms.count; i++)
        if (atoms.items[i]->kind == SYM_FLOOR && is_in_product(goal, atoms.items[i]) &&
            shows_by(p, goal, atoms.items[i], depth))
            return true;
    const Sym *lone = lone_atom(p, goal);
    if (lone)
        return shows_by(p, goal, lone, depth);
    for (size_t i = 0; i < atoms.count; i++)
        if (shows_by(p, goal, atoms.items[i], depth))
            return true;
    return false;
}

static bool prove_natural(Finder *f, const Facts *facts, const Sym *value) {
    Prover p = {.f = f, .steps_left = STEPS_PER_PROOF};
    for (size_t i = 0; i < f->assumed.count; i++)
        if (p.count < MAX_KNOWN / 2)
            learn(&p, f->assumed.items[i].test);
    for (size_t i = 0; i < facts->count; i++)
        learn(&p, facts->items[i].test);
    return shows(&p, value, 0);
}

/* With the negation moved inwards. */
static const Sym *unfolded(SymPool *pool, const Sym *test) {
    const Sym *inner = test->kind == SYM_NOT ? test->args[0] : test;
    if (inner == test || (inner->kind != SYM_AND && inner->kind != SYM_OR))
        return test;
    return (inner->kind == SYM_AND ? sym_or : sym_and)(pool, sym_not(pool, inner->args[0]),
                                                       sym_not(pool, inner->args[1]));
}

bool prove(Finder *f, const Facts *facts, const Sym *test) {
    SymPool *pool = f->pool;
    test = unfolded(pool, test);
    for (size_t i = 0; i < facts->count; i++)
        if (facts->items[i].test == test)
            return true;
    if (test->kind < SYM_GE || test->kind > SYM_OR)
        return sym_is(test, 1);
    const Sym *first = test->args[0];
    if (test->kind == SYM_GE)
        return prove_natural(f, facts, first);
    if (test->kind == SYM_EQ)
        return prove_natural(f, facts, first) && prove_natural(f, facts, sym_scale(pool, first, -1));
    if (test->kind == SYM_AND)
        return prove(f, facts, first) && prove(f, facts, test->args[1]);
    if (test->kind == SYM_OR)
        return prove(f, facts, first) || prove(f, facts, test->args[1]);
    return first->kind == SYM_EQ && (prove_at_most(f, facts, sym_int(pool, 1), first->args[0]) ||
                                     prove_at_most(f, facts, first->args[0], sym_int(pool, -1)));
}

bool prove_at_most(Finder *f, const Facts *facts, const Sym *a, const Sym *b) {
    return a == b || prove_natural(f, facts, sym_sub(f->pool, b, a));
}

void assume_sizes(Finder *f, const Facts *facts, const Sym *value) {
    Syms atoms = {0};
    poly_list_atoms(f->arena, value, &atoms);
    for (size_t i = 0; i < atoms.count; i++) {
        const Sym *atom = atoms.items[i];
        if ((atom->kind == SYM_ENTRY || atom->kind == SYM_LOAD) && !atom->is_pointer &&
            !finder_needs(f, atom) && !prove_natural(f, facts, atom))
            facts_add(f, &f->assumed, (Fact){.test = at_least_zero(f, atom)});
    }
}

bool prove_or_assume(Finder *f, const Facts *facts, const Sym *value) {
    if (prove_natural(f, facts, value))
        return true;
    const size_t count = f->assumed.count;
    assume_sizes(f, facts, value);
    bool is_possible = f->assumed.count > count;
    for (size_t i = 0; i < value->term_count; i++)
        is_possible &= value->terms[i].coefficient > 0;
    if (is_possible && prove_natural(f, facts, value))
        return true;
    f->assumed.count = count;
    return false;
}

const Sym *prove_extreme(Finder *f, const Facts *facts, int sign, const Sym *a, const Sym *b) {
    if (prove_at_most(f, facts, a, b))
        return sign < 0 ? a : b;
    if (prove_at_most(f, facts, b, a))
        return sign < 0 ? b : a;
    return poly_extreme(f->pool, sign, a, b);
}

Facts facts_copy(Finder *f, const Facts *facts) {
    return (Facts){arena_copy(f->arena, facts->items, facts->count, sizeof(Fact)), facts->count,
                   facts->count};
}

/* x <= min(a, b) is two facts. An unsigned value below a size has not wrapped around. */
static const Sym *without_atom(Finder *f, const Sym *test) {
    SymPool *pool = f->pool;
    const Sym *excess = test->args[0];
    for (size_t i = 0; i < excess->term_count; i++) {
        const Term term = excess->terms[i];
        const Sym *atom = term.atom, *rest = sym_add_scaled(pool, excess, -term.coefficient, atom);
        if (atom->kind == SYM_SELECT && poly_extremum(pool, atom) == (term.coefficient > 0 ? -1 : 1))
            return sym_and(pool,
                           at_least_zero(f, sym_add_scaled(pool, rest, term.coefficient, atom->args[1])),
                           at_least_zero(f, sym_add_scaled(pool, rest, term.coefficient, atom->args[2])));
        if (atom->kind != SYM_WRAP || atom->value < 32 || sym_is_large(atom->args[0]) || sym_is_large(rest))
            continue;
        const Sym *plain = at_least_zero(f, sym_add_scaled(pool, rest, term.coefficient, atom->args[0]));
        const Sym *is_natural = at_least_zero(f, atom->args[0]);
        /* A limit such as n - 1 wraps only where a counter would run off any array. */
        return term.coefficient < 0          ? sym_and(pool, is_natural, plain)
               : atom->level < excess->level ? plain
                                             : sym_or(pool, sym_not(pool, is_natural), plain);
    }
    return test;
}

void facts_add(Finder *f, Facts *facts, Fact fact) {
    const Sym *test = fact.test->kind == SYM_GE ? without_atom(f, fact.test) : unfolded(f->pool, fact.test);
    if (test->kind == SYM_AND) {
        facts_add(f, facts, (Fact){test->args[0], fact.order, fact.is_loose});
        facts_add(f, facts, (Fact){test->args[1], fact.order, fact.is_loose});
        return;
    }
    if (test != fact.test && test->kind == SYM_GE) {
        facts_add(f, facts, (Fact){test, fact.order, fact.is_loose});
        return;
    }
    for (size_t i = 0; i < facts->count; i++)
        if (facts->items[i].test == test) {
            facts->items[i].is_loose &= fact.is_loose;
            facts->items[i].order = fact.order < facts->items[i].order ? fact.order : facts->items[i].order;
            return;
        }
    if (!sym_is(test, 1))
        VEC_PUSH(f->arena, facts, (Fact){test, fact.order, fact.is_loose});
}

bool facts_simplify(Finder *f, Facts *facts) {
    Fact *items = facts->items;
    for (size_t i = 1; i < facts->count; i++)
        for (size_t k = i; k > 0 && items[k].order < items[k - 1].order; k--) {
            const Fact earlier = items[k];
            items[k] = items[k - 1];
            items[k - 1] = earlier;
        }
    Facts kept = {0};
    for (size_t i = 0; i < facts->count; i++) {
        if (prove(f, &kept, sym_not(f->pool, items[i].test)))
            return false;
        /* A later test can't stand in for one that protects something on the way to it. */
        const size_t count = kept.count;
        for (size_t k = i + 1; k < facts->count && !(finder_needs(f, items[k].test) & NEEDS_CARE); k++)
            VEC_PUSH(f->arena, &kept, items[k]);
        const bool is_implied = prove(f, &kept, items[i].test);
        kept.count = count;
        if (!is_implied)
            VEC_PUSH(f->arena, &kept, items[i]);
    }
    *facts = kept;
    return true;
}

bool facts_imply(Finder *f, const Facts *facts, const Facts *others) {
    for (size_t i = 0; i < others->count; i++)
        if (!prove(f, facts, others->items[i].test))
            return false;
    return true;
}

const Sym *facts_conjunction(Finder *f, const Facts *facts) {
    const Sym *all = sym_int(f->pool, 1);
    for (size_t i = 0; i < facts->count; i++)
        all = sym_and(f->pool, all, facts->items[i].test);
    return all;
}
