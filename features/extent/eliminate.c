/* Fourier-Motzkin elimination, innermost counter first, with polynomials as coefficients. What is left of the
   facts says when the code runs at all. Each choice of one bound for each variable gives a bound on the
   offset, and the best of those is kept. */
#include "features/extent/internal.h"

#include <math.h>

enum { MAX_FACTS = 128, MAX_CHOICES = 400, WIDEST_TYPE_BOUND = 256 };

/* scale * x <= limit for an upper bound, and scale * -x <= limit for a lower one. */
typedef struct {
    const Sym *scale, *limit;
    int order;
    bool is_loose;
} Bound;

typedef VEC(Bound) Bounds;

typedef struct {
    const Sym *x;
    Bounds sides[2]; /* lower, upper */
} Variable;

typedef struct {
    Finder *f;
    const Facts *facts;
    Needs fixed;
    VEC(Variable) variables;
    Facts left;
    int choices_left;
    bool is_loose;
    bool has_one_variable; /* in the offset */
} Elimination;

static int sign_of(Elimination *e, const Sym *value) {
    const Sym *negated = sym_scale(e->f->pool, value, -1), *zero = sym_int(e->f->pool, 0);
    return prove_at_most(e->f, e->facts, zero, value)   ? 1
           : prove_at_most(e->f, e->facts, value, zero) ? -1
           : prove_or_assume(e->f, e->facts, value)     ? 1
                                                        : -(int)prove_or_assume(e->f, e->facts, negated);
}

static void add_bound(Elimination *e, Bounds *bounds, Bound bound) {
    for (size_t i = 0; i < bounds->count; i++) {
        Bound *other = &bounds->items[i];
        if (other->scale != bound.scale)
            continue;
        const bool is_weaker = prove_at_most(e->f, &e->left, other->limit, bound.limit);
        if (is_weaker || prove_at_most(e->f, &e->left, bound.limit, other->limit)) {
            const bool is_loose = bound.is_loose && other->is_loose;
            *other = is_weaker ? *other : bound;
            other->is_loose = is_loose;
            return;
        }
    }
    VEC_PUSH(e->f->arena, bounds, bound);
}

static Variable take_bounds(Elimination *e, const Sym *x) {
    SymPool *pool = e->f->pool;
    const Sym *one = sym_int(pool, 1);
    Variable variable = {.x = x};
    Facts about = {0}, others = {0};
    for (size_t i = 0; i < e->left.count; i++) {
        const Fact fact = e->left.items[i];
        const bool has_it = fact.test->kind == SYM_GE && poly_has_atom(fact.test->args[0], x);
        VEC_PUSH(e->f->arena, has_it ? &about : &others, fact);
    }
    e->left = others;
    if (isfinite(x->low) && x->low > -WIDEST_TYPE_BOUND)
        add_bound(e, &variable.sides[0],
                  (Bound){one, sym_int(pool, -(int64_t)x->low), 0, x->kind != SYM_COUNTER && x->low < 0});
    if (x->high < WIDEST_TYPE_BOUND)
        add_bound(e, &variable.sides[1], (Bound){one, sym_int(pool, (int64_t)x->high), 0, x->high > 1});
    for (size_t i = 0; i < about.count; i++) {
        const Fact fact = about.items[i];
        const Sym *rest = NULL, *slope = sym_slope(pool, fact.test->args[0], x, &rest);
        const int sign = poly_has_atom(slope, x) ? 0 : sign_of(e, slope);
        e->is_loose |= !sign;
        if (sign)
            add_bound(e, &variable.sides[sign < 0],
                      (Bound){sym_scale(pool, slope, sign), rest, fact.order, fact.is_loose});
    }
    return variable;
}

/* What must not be negative if a whole number is to lie between the two. */
static const Sym *room_between(Elimination *e, Bound low, Bound high) {
    Finder *f = e->f;
    SymPool *pool = f->pool;
    const Sym *room =
        sym_add(pool, poly_mul(pool, high.scale, low.limit), poly_mul(pool, low.scale, high.limit));
    if (sym_is(low.scale, 1) || sym_is(high.scale, 1))
        return room;
    if (low.scale->low > 0 && high.scale->low > 0) {
        const Sym *whole =
            sym_add(pool, poly_floor(pool, low.limit, low.scale), poly_floor(pool, high.limit, high.scale));
        if (is_fixed(f, whole, e->fixed))
            return whole;
    }
    e->is_loose = true;
    return room;
}

static void project(Elimination *e, const Sym *x) {
    Finder *f = e->f;
    const Variable variable = take_bounds(e, x);
    VEC_PUSH(f->arena, &e->variables, variable);
    for (size_t i = 0; i < variable.sides[0].count; i++)
        for (size_t k = 0; k < variable.sides[1].count; k++) {
            const Bound low = variable.sides[0].items[i], high = variable.sides[1].items[k];
            e->is_loose |= e->left.count >= MAX_FACTS;
            if (e->left.count < MAX_FACTS)
                facts_add(f, &e->left,
                          (Fact){at_least_zero(f, room_between(e, low, high)),
                                 low.order > high.order ? low.order : high.order,
                                 low.is_loose || high.is_loose});
        }
}

static const Sym *innermost(Elimination *e, const Syms *atoms) {
    const Sym *best = NULL;
    for (size_t i = 0; i < atoms->count; i++) {
        const Sym *atom = atoms->items[i];
        bool is_open = !is_fixed(e->f, atom, e->fixed);
        for (size_t k = 0; k < e->variables.count; k++)
            is_open &= e->variables.items[k].x != atom;
        if (is_open &&
            (!best || atom->level > best->level || (atom->level == best->level && atom->id > best->id)))
            best = atom;
    }
    return best;
}

typedef struct {
    const Sym *value;   /* NULL for none */
    bool is_loose;      /* it rests on loose facts */
    bool is_rough;      /* a bound was rounded outwards, or couldn't be used */
    uint64_t pushed[2]; /* the variables that it takes at their lower and their upper bounds */
} Extreme;

static Extreme extreme(Elimination *e, const Sym *value, int sign, size_t from);

/* The most that weight * y can be if scale * y <= limit. */
static Extreme at_bound(Elimination *e, const Sym *weight, Bound bound) {
    Finder *f = e->f;
    SymPool *pool = f->pool;
    if (!prove_at_most(f, e->facts, sym_int(pool, 1), bound.scale))
        return (Extreme){.is_rough = true};
    const Sym *steps = poly_floor(pool, bound.limit, bound.scale);
    if (sym_is(bound.scale, 1) || is_fixed(f, steps, e->fixed) || !poly_has_kind(steps, SYM_FLOOR))
        return (Extreme){.value = poly_mul(pool, weight, steps), .is_loose = bound.is_loose};
    const Sym *share = poly_divide(pool, weight, bound.scale);
    if (!share && prove_at_most(f, e->facts, sym_int(pool, 0), bound.limit))
        share = weight;
    return (Extreme){.value = share ? poly_mul(pool, share, bound.limit) : NULL,
                     .is_loose = bound.is_loose,
                     .is_rough = true};
}

/* The lesser of two bounds that both hold, or with a positive `which` the greater of two of which one does.
 */
static Extreme combined(Elimination *e, Extreme a, Extreme b, int sign, int which) {
    Extreme both = a.value ? a : b;
    both.is_rough = a.is_rough || b.is_rough;
    if (!a.value || !b.value) {
        both.value = which < 0 ? both.value : NULL;
        return both;
    }
    both.value = prove_extreme(e->f, &e->left, which * sign, a.value, b.value);
    both.is_loose = which < 0 ? a.is_loose && b.is_loose : a.is_loose || b.is_loose;
    /* If they pull a variable in opposite ways, the true extreme lies where they cross. */
    both.is_rough |= which < 0 && ((a.pushed[0] & b.pushed[1]) || (a.pushed[1] & b.pushed[0]));
    both.pushed[0] |= b.pushed[0];
    both.pushed[1] |= b.pushed[1];
    return both;
}

/* With the variable at the end of its range that `direction` points to. */
static Extreme at_side(Elimination *e, const Sym *value, int sign, size_t index, int direction) {
    SymPool *pool = e->f->pool;
    const Variable *variable = &e->variables.items[index];
    const Bounds *bounds = &variable->sides[direction > 0];
    const Sym *rest = NULL, *slope = sym_slope(pool, value, variable->x, &rest);
    Extreme best = {0};
    for (size_t i = 0; i < bounds->count && (!best.value || e->choices_left > 0); i++) {
        const Extreme part =
            at_bound(e, sym_scale(pool, slope, direction == sign ? 1 : -1), bounds->items[i]);
        Extreme next =
            part.value ? extreme(e, sym_add_scaled(pool, rest, sign, part.value), sign, index + 1) : part;
        next.is_loose |= part.is_loose;
        next.is_rough |= part.is_rough;
        best = combined(e, best, next, sign, -1);
    }
    best.pushed[direction > 0] |= UINT64_C(1) << index % 64;
    return best;
}

/* The stride of a vector, as in x[i * incx], is an input that may well be negative. Taking both ends costs
   little there, but would make the ranges of matrices hard to read. */
static bool is_lone_stride(Elimination *e, const Sym *x, const Sym *slope) {
    Finder *f = e->f;
    if (!e->has_one_variable || slope->term_count != 1 || slope->constant || finder_needs(f, slope) ||
        !sym_is_opaque(slope->terms[0].atom) || x->kind != SYM_COUNTER)
        return false;
    for (size_t i = 0; i < f->trace->loops.count; i++) {
        const Sym *trips = f->trace->loops.items[i]->trips;
        if (trips && sym_contains(finder_tidy(f, trips), slope->terms[0].atom))
            return false;
    }
    return !prove_at_most(f, e->facts, sym_int(f->pool, 0), slope->terms[0].atom);
}

static Extreme extreme(Elimination *e, const Sym *value, int sign, size_t from) {
    while (from < e->variables.count && !poly_has_atom(value, e->variables.items[from].x))
        from++;
    if (from == e->variables.count)
        return (Extreme){.value = is_fixed(e->f, value, e->fixed) ? value : NULL};
    const Sym *x = e->variables.items[from].x, *slope = sym_slope(e->f->pool, value, x, &(const Sym *){NULL});
    if (--e->choices_left < -MAX_CHOICES || poly_has_atom(slope, x))
        return (Extreme){.is_rough = true};
    const int direction = is_lone_stride(e, x, slope) ? 0 : sign * sign_of(e, slope);
    if (direction)
        return at_side(e, value, sign, from, direction);
    const Extreme up = at_side(e, value, sign, from, 1);
    return combined(e, up, at_side(e, value, sign, from, -1), sign, 1);
}

bool eliminate(Finder *f, const Facts *facts, Needs fixed, Piece *piece) {
    Elimination e = {.f = f, .facts = facts, .fixed = fixed, .left = facts_copy(f, facts)};
    Syms atoms = {0};
    poly_list_atoms(f->arena, piece->low, &atoms);
    poly_list_atoms(f->arena, piece->high, &atoms);
    size_t open_count = 0;
    for (size_t i = 0; i < atoms.count; i++)
        open_count += !is_fixed(f, atoms.items[i], fixed);
    e.has_one_variable = open_count == 1;
    for (size_t i = 0; i < facts->count; i++)
        if (facts->items[i].test->kind == SYM_GE)
            poly_list_atoms(f->arena, facts->items[i].test->args[0], &atoms);
    for (const Sym *x = innermost(&e, &atoms); x; x = innermost(&e, &atoms))
        project(&e, x);
    for (size_t i = 0; i < e.left.count; i++)
        if (is_fixed(f, e.left.items[i].test, fixed))
            VEC_PUSH(f->arena, &piece->when, e.left.items[i]);
    e.left = facts_copy(f, &piece->when);
    if (!facts_simplify(f, &piece->when))
        return false;
    for (int sign = -1; sign <= 1; sign += 2) {
        const Sym **end = sign < 0 ? &piece->low : &piece->high;
        e.choices_left = MAX_CHOICES;
        const Extreme found = extreme(&e, *end, sign, 0);
        *end = found.value;
        piece->is_loose |= found.is_loose || found.is_rough || e.is_loose || e.choices_left <= 0;
    }
    return true;
}
