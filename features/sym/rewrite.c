/* Substitution and search. Rebuilding goes through the constructors, so results are simplified again. */
#include "features/sym/sym.h"

static const Sym *rebuild(SymPool *pool, const Sym *s, const Sym *const *args) {
    Sym shape = *s;
    shape.args = args;
    switch (s->kind) {
    case SYM_PRODUCT: {
        const Sym *product = args[0];
        for (size_t i = 1; i < s->count; i++)
            product = sym_mul(pool, product, args[i]);
        return product;
    }
    case SYM_GROUP:
        return args[0]; /* a product groups it again */
    case SYM_DIV:
    case SYM_REM:
    case SYM_FLOOR:
        return sym_divide(pool, s->kind, args[0], args[1]);
    case SYM_WRAP:
        return sym_wrap(pool, args[0], (int)s->value);
    case SYM_POWER:
        return sym_power(pool, s->value, args[0]);
    case SYM_SELECT:
        return sym_select(pool, args[0], args[1], args[2]);
    case SYM_GE:
        return sym_ge(pool, args[0], sym_int(pool, 0));
    case SYM_EQ:
        return sym_eq(pool, args[0], sym_int(pool, 0));
    case SYM_NOT:
        return sym_not(pool, args[0]);
    case SYM_AND:
        return sym_and(pool, args[0], args[1]);
    case SYM_OR:
        return sym_or(pool, args[0], args[1]);
    case SYM_OP:
        if (!s->name)
            return sym_op(pool, s->op, s->work, s->type, args[0], s->count > 1 ? args[1] : NULL);
        break;
    case SYM_SUM:
    case SYM_ENTRY:
    case SYM_OBJECT:
    case SYM_FUNCTION:
    case SYM_COUNTER:
    case SYM_HEAD:
    case SYM_EXIT:
    case SYM_LOAD:
    case SYM_UNKNOWN:
        break;
    }
    return sym_atom(pool, shape);
}

static const Sym *rewrite_parts(SymRewriter *r, const Sym *s) {
    if (s->kind == SYM_SUM) {
        const Sym *sum = s;
        for (size_t i = 0; i < s->term_count; i++) {
            const Term term = s->terms[i];
            const Sym *part = sym_rewrite(r, term.atom);
            if (part != term.atom)
                sum = sym_add_scaled(r->pool, sym_add_scaled(r->pool, sum, -term.coefficient, term.atom),
                                     term.coefficient, part);
        }
        return sum;
    }
    const Sym *replacement = r->replace(r, s);
    if (replacement)
        return replacement;
    const Sym **args = ARENA_ARRAY(r->scratch, const Sym *, s->count);
    bool changed = false;
    for (size_t i = 0; i < s->count; i++) {
        args[i] = sym_rewrite(r, s->args[i]);
        changed |= args[i] != s->args[i];
    }
    return changed ? rebuild(r->pool, s, args) : s;
}

const Sym *sym_rewrite(SymRewriter *r, const Sym *s) {
    if (s->level < r->min_level)
        return s;
    const Sym *result = map_get(&r->done, (uint64_t)s->id);
    if (!result) {
        result = rewrite_parts(r, s);
        map_put(r->scratch, &r->done, (uint64_t)s->id, (void *)result);
    }
    return result;
}

static const Sym *replace_one(SymRewriter *r, const Sym *atom) {
    const Sym *const *pair = r->context;
    return atom == pair[0] ? pair[1] : NULL;
}

const Sym *sym_substitute(SymPool *pool, const Sym *s, const Sym *atom, const Sym *replacement) {
    Arena scratch = {0};
    SymRewriter r = {pool, &scratch, atom->level, replace_one, (const Sym *[]){atom, replacement}, {0}};
    const Sym *result = sym_rewrite(&r, s);
    arena_free(&scratch);
    return result;
}

static bool search(Arena *scratch, Map *seen, const Sym *s, const Sym *atom) {
    if (s == atom)
        return true;
    if (s->id < atom->id || s->level < atom->level || (s->height > 2 && map_get(seen, (uint64_t)s->id)))
        return false;
    if (s->height > 2)
        map_put(scratch, seen, (uint64_t)s->id, (void *)s);
    const size_t count = s->kind == SYM_SUM ? s->term_count : s->count;
    for (size_t i = 0; i < count; i++)
        if (search(scratch, seen, s->kind == SYM_SUM ? s->terms[i].atom : s->args[i], atom))
            return true;
    return false;
}

bool sym_contains(const Sym *s, const Sym *atom) {
    Arena scratch = {0};
    const bool found = search(&scratch, &(Map){0}, s, atom);
    arena_free(&scratch);
    return found;
}
