/* The dependence test's assumptions about rows and strides, as conditions that a port can test. A condition
   that fails ends the program, so one that would be stricter than its assumption is not given. */
#include "features/extent/internal.h"

#include <string.h>

enum { MAX_CLAIMS = 200, MAX_CONDITIONS = 4 };

/* Whether the names in `value` mean the same all through the function. */
static bool is_timeless(Finder *f, const Sym *value) {
    const IrVar *var = value->kind == SYM_ENTRY || value->kind == SYM_OBJECT ? value->ref : NULL;
    if (var) {
        bool is_set = var->storage == STORAGE_LOCAL || (var->storage == STORAGE_PARAM && var->is_assigned);
        for (size_t i = 0; i < f->trace->globals.count; i++)
            is_set |= f->trace->globals.items[i] == var;
        return !is_set && !map_get_text(&f->declared_names, var->name);
    }
    for (size_t i = 0; i < (value->kind == SYM_SUM ? value->term_count : value->count); i++)
        if (!is_timeless(f, value->kind == SYM_SUM ? value->terms[i].atom : value->args[i]))
            return false;
    return true;
}

static Pieces bound_at(Finder *f, const Site *site, const Sym *value, Needs fixed) {
    const Touch touch = {site, finder_conditions(f, site, NULL), value, value, 1, false, false};
    return touch_bound(f, &touch, fixed);
}

static bool is_tight(const Piece *piece) {
    return piece->low && piece->high && !piece->is_loose;
}

/* Adds how far `value` can get above 0, in the runs of the claim's loop that have two iterations and where
   both `a` and `b` hold. */
static bool add_excess(Finder *f, const RowClaim *claim, const Sym *value, const Facts *a, const Facts *b,
                       Hull *excess) {
    const Site *site = &claim->loop->site;
    Touch touch = {site, finder_conditions(f, site, NULL), value, value, 1, false, false};
    const int order = claim->loop->body->length;
    if (claim->loop->trips)
        facts_add(
            f, &touch.conditions,
            (Fact){sym_ge(f->pool, finder_tidy(f, claim->loop->trips), sym_int(f->pool, 2)), order, false});
    for (size_t i = 0; i < a->count + b->count; i++)
        facts_add(f, &touch.conditions, i < a->count ? a->items[i] : b->items[i - a->count]);
    const Pieces pieces = touch_bound(f, &touch, 0);
    for (size_t i = 0; i < pieces.count; i++) {
        if (!is_tight(&pieces.items[i]))
            return false;
        hull_add(f, excess, &pieces.items[i]);
    }
    return true;
}

/* An offset that only one of the two has, as for the second half of a buffer, may well be whole rows. */
static bool are_set_apart(Finder *f, const RowClaim *claim) {
    const Sym *gap = sym_sub(f->pool, claim->subscripts[0], claim->subscripts[1]);
    for (size_t i = 0; i < gap->term_count; i++)
        if (!gap->terms[i].atom->level)
            return true;
    return false;
}

static bool add_claim(Finder *f, const RowClaim *claim, Hull *excess) {
    SymPool *pool = f->pool;
    const Sym *length = claim->length ? finder_tidy(f, claim->length) : NULL;
    if (!length || !is_fixed(f, length, 0) || (!claim->is_stride && are_set_apart(f, claim)))
        return false;
    Pieces sides[2];
    for (size_t i = 0; i < 2; i++) {
        const Sym *subscript = claim->is_stride ? sym_int(pool, 0) : finder_tidy(f, claim->subscripts[i]);
        sides[i] = bound_at(f, &claim->sites[i], subscript, loop_bit(claim->loop) - 2);
    }
    for (size_t i = 0; i < sides[0].count; i++)
        for (size_t k = 0; k < sides[1].count; k++) {
            const Piece *a = &sides[0].items[i], *b = &sides[1].items[k];
            if (!is_tight(a) || !is_tight(b) ||
                !add_excess(f, claim, sym_sub(pool, a->high, b->low), &a->when, &b->when, excess) ||
                !add_excess(f, claim, sym_sub(pool, b->high, a->low), &a->when, &b->when, excess))
                return false;
        }
    return true;
}

static const Sym *implication(Finder *f, const Facts *when, const Sym *test) {
    const Sym *condition = sym_int(f->pool, 0);
    for (size_t i = 0; i < when->count; i++)
        condition = sym_or(f->pool, condition, sym_not(f->pool, when->items[i].test));
    return prove(f, when, test) ? sym_int(f->pool, 1) : sym_or(f->pool, condition, test);
}

static bool list_conditions(Finder *f, const RowClaims *claims, const char *assumption, Syms *conditions) {
    typedef struct {
        const RowClaim *first;
        Hull excess;
    } Group;
    VEC(Group) groups = {0};
    size_t count = 0;
    for (size_t i = 0; i < claims->count; i++) {
        const RowClaim *claim = &claims->items[i];
        if (strcmp(claim->assumption, assumption) != 0)
            continue;
        size_t at = 0;
        while (at < groups.count && groups.items[at].first->length != claim->length)
            at++;
        if (at == groups.count)
            VEC_PUSH(f->arena, &groups, (Group){.first = claim});
        if (++count > MAX_CLAIMS || !add_claim(f, claim, &groups.items[at].excess))
            return false;
    }
    for (size_t i = 0; i < groups.count; i++) {
        const RowClaim *claim = groups.items[i].first;
        const Limits *gaps = &groups.items[i].excess.highs;
        const Sym *length = finder_tidy(f, claim->length);
        for (size_t k = 0; k < gaps->count; k++) {
            const Sym *test = claim->is_stride
                                  ? sym_not(f->pool, sym_eq(f->pool, length, sym_int(f->pool, 0)))
                                  : sym_ge(f->pool, length, sym_offset(f->pool, gaps->items[k].value, 1));
            const Sym *condition = implication(f, &gaps->items[k].when, test);
            if (!sym_is(condition, 1))
                VEC_PUSH(f->arena, conditions, condition);
        }
    }
    for (size_t i = 0; i < f->assumed.count; i++)
        VEC_PUSH(f->arena, conditions, f->assumed.items[i].test);
    return count && conditions->count <= MAX_CONDITIONS;
}

bool extent_check_assumption(Speller *speller, const RowClaims *claims, const char *assumption,
                             Texts *requirements) {
    Arena scratch = {0};
    Finder f;
    finder_open(&f, speller, &scratch);
    Syms conditions = {0};
    bool ok = list_conditions(&f, claims, assumption, &conditions);
    Speller as_written = speller_as_written(&scratch, f.trace);
    for (size_t i = 0; ok && i < conditions.count; i++)
        ok = spell_integer(&as_written, conditions.items[i]) && is_timeless(&f, conditions.items[i]) &&
             !sym_is(conditions.items[i], 0);
    for (size_t i = 0; ok && i < conditions.count; i++)
        texts_add(speller->arena, requirements, spell_integer(speller, conditions.items[i]));
    arena_free(&scratch);
    return ok;
}
