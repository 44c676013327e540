/* Bounds on scalars that a loop carries without a formula, as in a binary search. Likely bounds are guessed,
   and those that an iteration can't be shown to keep are struck out until the rest support each other. */
#include "features/extent/internal.h"

#include <math.h>

enum { MAX_SCALARS = 6, MAX_ATOMS = 200 };

/* sign * scalar <= sign * limit */
typedef struct {
    const Carried *carried;
    const Sym *limit;
    int sign;
} Guess;

typedef VEC(Guess) Guesses;

static const Sym *claim(Finder *f, Guess guess, const Sym *value) {
    return at_least_zero(f, sym_scale(f->pool, sym_sub(f->pool, guess.limit, value), guess.sign));
}

static void guess_limit(Finder *f, const Facts *before, Guesses *guesses, Guess guess) {
    if (!guess.limit)
        return;
    guess.limit = prove_extreme(f, before, guess.sign, finder_tidy(f, guess.carried->init), guess.limit);
    for (size_t i = 0; i < guesses->count; i++)
        if (guesses->items[i].carried == guess.carried && guesses->items[i].limit == guess.limit &&
            guesses->items[i].sign == guess.sign)
            return;
    VEC_PUSH(f->arena, guesses, guess);
}

/* A first value that may never have been set would make the bounds garbage. */
static bool is_candidate(const Finder *f, const Carried *carried) {
    const Sym *init = carried->init;
    while (init->kind == SYM_HEAD)
        init = ((const Carried *)init->ref)->init;
    return !carried->formula && carried->var->type->kind == TYPE_INT && carried->next &&
           !(init->kind == SYM_ENTRY && map_get(&f->bare, map_key(init->ref)));
}

static Guesses make_guesses(Finder *f, const Loop *loop, const Site *inside) {
    const Facts before = finder_conditions(f, &loop->site, NULL);
    Guesses guesses = {0};
    VEC(const Carried *) scalars = {0};
    for (size_t i = 0; i < loop->carried.count && scalars.count < MAX_SCALARS; i++)
        if (is_candidate(f, loop->carried.items[i]))
            VEC_PUSH(f->arena, &scalars, loop->carried.items[i]);
    for (size_t i = 0; i < scalars.count; i++) {
        const Carried *carried = scalars.items[i];
        Syms leaves = {0};
        poly_list_leaves(f->arena, finder_tidy(f, carried->next), &leaves);
        for (int sign = -1; sign <= 1; sign += 2) {
            guess_limit(f, &before, &guesses, (Guess){carried, finder_tidy(f, carried->init), sign});
            for (size_t k = 0; k < leaves.count; k++)
                if (leaves.items[k] != carried->head)
                    guess_limit(f, &before, &guesses,
                                (Guess){carried, value_bound(f, inside, leaves.items[k], sign), sign});
            /* The two ends of a search meet, or cross by one. */
            for (size_t k = 0; k < scalars.count; k++) {
                const Sym *other = finder_tidy(f, scalars.items[k]->init);
                if (k == i || !sym_contains(carried->next, scalars.items[k]->head))
                    continue;
                for (int past = -1; past <= 1; past++)
                    guess_limit(f, &before, &guesses,
                                (Guess){carried, sym_offset(f->pool, other, past), sign});
            }
        }
    }
    return guesses;
}

/* Adds what is known of the scalars that other loops give to `value`. */
static void add_others(Finder *f, const Loop *loop, const Sym *value, Facts *facts) {
    Syms leaves = {0}, atoms = {0};
    poly_list_leaves(f->arena, value, &leaves);
    for (size_t i = 0; i < leaves.count; i++)
        poly_list_atoms(f->arena, leaves.items[i], &atoms);
    for (size_t i = 0; i < atoms.count; i++) {
        const Sym *atom = atoms.items[i];
        if (atom->kind != SYM_EXIT || ((const Carried *)atom->ref)->loop == loop)
            continue;
        const Facts known = carried_facts(f, atom);
        for (size_t k = 0; k < known.count; k++)
            facts_add(f, facts, known.items[k]);
    }
}

static Facts with_guesses(Finder *f, const Site *site, const Guesses *guesses) {
    Facts facts = finder_conditions(f, site, NULL);
    for (size_t i = 0; i < guesses->count; i++)
        facts_add(f, &facts, (Fact){.test = claim(f, guesses->items[i], guesses->items[i].carried->head)});
    return facts;
}

static Guesses surviving_guesses(Finder *f, const Loop *loop, const Site *inside) {
    Guesses guesses = make_guesses(f, loop, inside);
    for (size_t before = 0; before != guesses.count;) {
        const Facts assumed = with_guesses(f, inside, &guesses);
        before = guesses.count;
        guesses.count = 0;
        for (size_t i = 0; i < before; i++) {
            const Guess guess = guesses.items[i];
            const Sym *next = finder_tidy(f, guess.carried->next);
            Facts facts = facts_copy(f, &assumed);
            add_others(f, loop, next, &facts);
            if (prove(f, &facts, claim(f, guess, next)))
                guesses.items[guesses.count++] = guess;
        }
    }
    return guesses;
}

/* Carried.leaving lists the value at the test, and then those at the jumps out. */
static Syms leaving_values(Finder *f, const Carried *carried) {
    Syms values = {0};
    const Sym *rest = carried->leaving;
    for (size_t i = 0; i < carried->loop->exits.count && rest->kind == SYM_UNKNOWN && rest->count == 2; i++) {
        VEC_PUSH(f->arena, &values, finder_tidy(f, rest->args[0]));
        rest = rest->args[1];
    }
    VEC_PUSH(f->arena, &values, finder_tidy(f, rest));
    return values;
}

static bool holds_on_leaving(Finder *f, const Site *inside, const Guesses *guesses, Guess guess) {
    const Syms values = leaving_values(f, guess.carried);
    for (size_t i = 0; i < values.count; i++) {
        const Facts facts = with_guesses(f, i ? inside : &guess.carried->loop->site, guesses);
        if (!prove(f, &facts, claim(f, guess, values.items[i])))
            return false;
    }
    return true;
}

/* A scalar with a formula, in a loop that stops where the data say: k in `while (k < n && a[k]) k++`. */
static Facts stopped_counter(Finder *f, const Carried *carried) {
    SymPool *pool = f->pool;
    const Loop *loop = carried->loop;
    const Syms values = leaving_values(f, carried);
    const Sym *trips = finder_variable(f, NEEDS_DATA, loop->depth - 1), *zero = sym_int(pool, 0), *any = zero;
    for (size_t i = 0; i < values.count; i++) {
        if (values.items[i]->data_level >= loop->depth)
            return (Facts){0};
        any =
            sym_or(pool, any,
                   sym_eq(pool, carried->exit, poly_substitute(pool, values.items[i], loop->counter, trips)));
    }
    Facts facts = {0};
    facts_add(f, &facts, (Fact){.test = any});
    facts_add(f, &facts, (Fact){.test = at_least_zero(f, trips)});
    if (loop->trips)
        facts_add(f, &facts,
                  (Fact){.test = sym_ge(pool, sym_max(pool, finder_tidy(f, loop->trips), zero), trips)});
    return facts;
}

bool carried_tree_level(Finder *f, const Sym *atom, const Sym *limits[2]) {
    SymPool *pool = f->pool;
    const Carried *carried = atom->ref;
    const Loop *loop = carried->loop;
    const bool is_whole = loop->has_exact_trips && !loop->last_test && carried->leaving == carried->head;
    if (!is_candidate(f, carried) || (atom == carried->exit && !is_whole))
        return false;
    const Sym *depth =
        atom == carried->head ? loop->counter : sym_max(pool, finder_tidy(f, loop->trips), sym_int(pool, 0));
    Syms leaves = {0};
    poly_list_leaves(f->arena, finder_tidy(f, carried->next), &leaves);
    double steps[2] = {INFINITY, -INFINITY};
    for (size_t i = 0; i < leaves.count; i++) {
        const Sym *step = sym_add_scaled(pool, leaves.items[i], -2, carried->head);
        steps[0] = fmin(steps[0], step->low);
        steps[1] = fmax(steps[1], step->high);
    }
    if (leaves.count > POLY_MAX_LEAVES || steps[0] < 0 || steps[1] > 2)
        return false;
    for (size_t i = 0; i < 2; i++) {
        const Sym *start = sym_offset(pool, finder_tidy(f, carried->init), (int64_t)steps[i]);
        limits[i] = sym_offset(pool, poly_mul(pool, start, sym_power(pool, 2, depth)), -(int64_t)steps[i]);
    }
    return true;
}

/* Whether `test` compares the scalar itself with a number, as with a mark that ends a list. */
static bool looks_for_mark(const Sym *test, const Sym *head) {
    if (test->kind == SYM_GE || test->kind == SYM_EQ)
        return poly_has_atom(test->args[0], head) && (test->kind == SYM_GE || test->args[0]->term_count == 1);
    return test->kind >= SYM_NOT && test->kind <= SYM_OR &&
           (looks_for_mark(test->args[0], head) || (test->count > 1 && looks_for_mark(test->args[1], head)));
}

/* node = next[node], from every node in turn: the host checks that no link leads out of those nodes. */
static const Chain *find_chain(Finder *f, const Carried *carried) {
    SymPool *pool = f->pool;
    for (size_t i = 0; i < f->chains.count; i++)
        if (f->chains.items[i].carried == carried)
            return &f->chains.items[i];
    const Loop *loop = carried->loop;
    const Sym *init = finder_tidy(f, carried->init), *link = finder_tidy(f, carried->next),
              *zero = sym_int(pool, 0);
    const Sym *first_test = poly_substitute(pool, finder_tidy(f, loop->body->condition), loop->counter, zero);
    if (!f->may_scan || link->kind != SYM_LOAD ||
        !is_fixed(f, poly_substitute(pool, link, carried->head, zero), 0) ||
        !sym_contains(link, carried->head) || sym_offset(pool, init, -init->constant)->kind != SYM_COUNTER ||
        loop->early_exit || loop->last_test || looks_for_mark(first_test, carried->head))
        return NULL;
    Touch touch = {&loop->site, finder_conditions(f, &loop->site, NULL), init, init, 1, false, false};
    const Pieces starts = touch_bound(f, &touch, 0);
    if (starts.count != 1 || !starts.items[0].low || !starts.items[0].high || starts.items[0].is_loose ||
        !is_fixed(f, poly_substitute(pool, first_test, carried->head, zero), 0))
        return NULL;
    VEC_PUSH(f->arena, &f->chains, (Chain){carried, starts.items[0], first_test, link});
    return &f->chains.items[f->chains.count - 1];
}

static Facts between(Finder *f, const Sym *low, const Sym *value, const Sym *high) {
    Facts facts = {0};
    facts_add(f, &facts,
              (Fact){.test = sym_and(f->pool, sym_ge(f->pool, value, low), sym_ge(f->pool, high, value))});
    return facts;
}

static Facts find_facts(Finder *f, const Sym *atom) {
    const Carried *carried = atom->ref;
    const Loop *loop = carried->loop;
    if (carried->formula && atom == carried->exit && carried->var->type->kind == TYPE_INT)
        return stopped_counter(f, carried);
    if (!is_candidate(f, carried))
        return (Facts){0};
    const Sym *limits[2];
    if (carried_tree_level(f, atom, limits))
        return between(f, limits[0], atom, limits[1]);
    const Chain *chain = carried->leaving == carried->head ? find_chain(f, carried) : NULL;
    if (chain)
        return between(f, chain->nodes.low, atom, chain->nodes.high);
    Facts facts = {0};
    const Site inside = {loop->site.function, loop->site.pos, loop->body, loop, loop->body_order};
    const Guesses guesses = surviving_guesses(f, loop, &inside);
    for (size_t i = 0; i < guesses.count; i++) {
        const Guess guess = guesses.items[i];
        if (guess.carried == carried &&
            (atom == carried->head || holds_on_leaving(f, &inside, &guesses, guess)))
            facts_add(f, &facts, (Fact){.test = claim(f, guess, atom)});
    }
    return facts;
}

Facts carried_facts(Finder *f, const Sym *atom) {
    Facts *facts = map_get(&f->carried_facts, (uint64_t)atom->id);
    if (!facts) {
        facts = ARENA_NEW(f->arena, Facts); /* empty while it is worked out, which ends any recursion */
        map_put(f->arena, &f->carried_facts, (uint64_t)atom->id, facts);
        if (f->steps_left > 0 && f->carried_facts.count < MAX_ATOMS)
            *facts = find_facts(f, atom);
    }
    return *facts;
}
