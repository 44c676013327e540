#include "features/extent/poly.h"

const Sym *poly_mul(SymPool *pool, const Sym *a, const Sym *b) {
    const Sym *product = sym_scale(pool, b, a->constant);
    for (size_t i = 0; i < a->term_count; i++) {
        const Sym *row = sym_scale(pool, a->terms[i].atom, b->constant);
        for (size_t k = 0; k < b->term_count; k++)
            row = sym_add_scaled(pool, row, b->terms[k].coefficient,
                                 sym_mul(pool, a->terms[i].atom, b->terms[k].atom));
        product = sym_add_scaled(pool, product, a->terms[i].coefficient, row);
    }
    return product;
}

static size_t degree_of(const Sym *atom) {
    return atom->kind == SYM_PRODUCT ? atom->count : 1;
}

/* Long division. What `b` doesn't go into is left in `rest`. */
static const Sym *divide_partly(SymPool *pool, const Sym *a, const Sym *b, const Sym **rest) {
    enum { MAX_STEPS = 64 };
    Term lead = {b->constant, sym_int(pool, 1)};
    for (size_t i = 0; i < b->term_count; i++)
        if (!i || degree_of(b->terms[i].atom) >= degree_of(lead.atom))
            lead = b->terms[i];
    const Sym *quotient = sym_int(pool, 0);
    *rest = a;
    for (size_t i = 0, steps = 0; lead.coefficient && i < (*rest)->term_count && steps < MAX_STEPS;) {
        const Term term = (*rest)->terms[i++];
        const Sym *part =
            term.coefficient % lead.coefficient ? NULL : sym_without(pool, term.atom, lead.atom);
        if (!part)
            continue;
        part = sym_scale(pool, part, term.coefficient / lead.coefficient);
        quotient = sym_add(pool, quotient, part);
        *rest = sym_sub(pool, *rest, poly_mul(pool, part, b));
        i = 0;
        steps++;
    }
    return quotient;
}

const Sym *poly_divide(SymPool *pool, const Sym *a, const Sym *b) {
    const Sym *rest = NULL, *quotient = divide_partly(pool, a, b, &rest);
    if (!sym_is_constant(b) || !b->constant)
        return sym_is(rest, 0) && !sym_is(b, 0) ? quotient : NULL;
    for (size_t i = 0; i < rest->term_count; i++) {
        const Term term = rest->terms[i];
        if (term.atom->kind != SYM_SELECT)
            return NULL;
        const Sym *first = poly_divide(pool, sym_scale(pool, term.atom->args[1], term.coefficient), b);
        const Sym *second =
            first ? poly_divide(pool, sym_scale(pool, term.atom->args[2], term.coefficient), b) : NULL;
        if (!second)
            return NULL;
        quotient = sym_add(pool, quotient, sym_select(pool, term.atom->args[0], first, second));
    }
    return rest->constant % b->constant ? NULL : sym_offset(pool, quotient, rest->constant / b->constant);
}

const Sym *poly_floor(SymPool *pool, const Sym *a, const Sym *b) {
    if (sym_is_constant(b)) {
        const Sym *whole = poly_divide(pool, sym_offset(pool, a, -a->constant), b);
        if (!whole && a->constant % b->constant == 0)
            whole = sym_divide(pool, SYM_FLOOR, sym_offset(pool, a, -a->constant), b);
        return whole ? sym_add(pool, whole, sym_divide(pool, SYM_FLOOR, sym_int(pool, a->constant), b))
                     : sym_divide(pool, SYM_FLOOR, a, b);
    }
    const Sym *rest = NULL, *quotient = divide_partly(pool, a, b, &rest);
    return sym_is(rest, 0) || sym_is(rest, -1) ? sym_add(pool, quotient, rest)
                                               : sym_divide(pool, SYM_FLOOR, a, b);
}

const Sym *poly_rebuild(SymRewriter *r, const Sym *atom) {
    if (atom->kind != SYM_PRODUCT && atom->kind != SYM_GROUP)
        return atom->kind == SYM_UNKNOWN ? atom : NULL;
    const Sym *product = sym_int(r->pool, 1);
    for (size_t i = 0; i < atom->count; i++)
        product = poly_mul(r->pool, product, sym_rewrite(r, atom->args[i]));
    return product;
}

static const Sym *replace_one(SymRewriter *r, const Sym *atom) {
    const Sym *const *pair = r->context;
    return atom == pair[0] ? pair[1] : atom->id < pair[0]->id ? atom : poly_rebuild(r, atom);
}

const Sym *poly_substitute(SymPool *pool, const Sym *s, const Sym *atom, const Sym *replacement) {
    if (!sym_contains(s, atom))
        return s;
    Arena scratch = {0};
    SymRewriter r = {pool, &scratch, 0, replace_one, (const Sym *[]){atom, replacement}, {0}};
    const Sym *result = sym_rewrite(&r, s);
    arena_free(&scratch);
    return result;
}

bool syms_have(const Syms *syms, const Sym *s) {
    for (size_t i = 0; i < syms->count; i++)
        if (syms->items[i] == s)
            return true;
    return false;
}

void poly_list_atoms(Arena *arena, const Sym *s, Syms *atoms) {
    for (size_t i = 0; i < s->term_count; i++) {
        size_t count = 0;
        const Sym *const *factors = sym_factors(&s->terms[i].atom, &count);
        for (size_t k = 0; k < count; k++)
            if (!syms_have(atoms, factors[k]))
                VEC_PUSH(arena, atoms, factors[k]);
    }
}

void poly_list_leaves(Arena *arena, const Sym *s, Syms *leaves) {
    if (leaves->count > POLY_MAX_LEAVES)
        return;
    for (size_t i = 1; s->kind == SYM_SELECT && i <= 2; i++)
        poly_list_leaves(arena, s->args[i], leaves);
    if (s->kind != SYM_SELECT)
        VEC_PUSH(arena, leaves, s);
}

bool poly_has_atom(const Sym *s, const Sym *atom) {
    for (size_t i = 0; i < s->term_count; i++) {
        size_t count = 0;
        const Sym *const *factors = sym_factors(&s->terms[i].atom, &count);
        for (size_t k = 0; k < count; k++)
            if (factors[k] == atom)
                return true;
    }
    return false;
}

int64_t poly_coefficient(const Sym *s, const Sym *atom) {
    for (size_t i = 0; i < s->term_count; i++)
        if (s->terms[i].atom == atom)
            return s->terms[i].coefficient;
    return 0;
}

int poly_extremum(SymPool *pool, const Sym *s) {
    if (s->kind != SYM_SELECT || s->args[0]->kind != SYM_GE || s->is_pointer)
        return 0;
    const Sym *gap = sym_sub(pool, s->args[1], s->args[2]);
    for (int sign = -1; sign <= 1; sign += 2)
        for (int margin = 0; margin <= 1; margin++)
            if (s->args[0] == sym_ge(pool, sym_scale(pool, gap, sign), sym_int(pool, margin)))
                return sign;
    return 0;
}

const Sym *poly_extreme(SymPool *pool, int sign, const Sym *a, const Sym *b) {
    const Sym *shared = sym_int(pool, a->constant == b->constant ? a->constant : 0);
    for (size_t i = 0; i < a->term_count; i++)
        if (poly_coefficient(b, a->terms[i].atom) == a->terms[i].coefficient)
            shared = sym_add_scaled(pool, shared, a->terms[i].coefficient, a->terms[i].atom);
    return sym_add(pool, shared,
                   (sign < 0 ? sym_min : sym_max)(pool, sym_sub(pool, a, shared), sym_sub(pool, b, shared)));
}

bool poly_has_kind(const Sym *s, SymKind kind) {
    for (size_t i = 0; i < s->term_count; i++)
        if (s->terms[i].atom->kind == kind)
            return true;
    return false;
}
