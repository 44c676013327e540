/* Indices that the host can't read where they are used, but can find elsewhere. */
#include "features/extent/internal.h"

static const Sym *find_tree_node(Finder *f, const Touch *touch, const Sym *limits[2]) {
    for (const Loop *loop = touch->site->loop; loop; loop = loop->site.loop)
        for (size_t i = 0; i < loop->carried.count; i++) {
            const Sym *head = loop->carried.items[i]->head;
            if (sym_contains(touch->last, head) && carried_tree_level(f, head, limits))
                return head;
        }
    return NULL;
}

bool touch_over_tree(Finder *f, const Touch *touch, Touch *over) {
    SymPool *pool = f->pool;
    const Sym *limits[2], *head = find_tree_node(f, touch, limits);
    if (!head || touch->site->loop->depth == TRACE_MAX_LOOP_DEPTH)
        return false;
    /* The pool keeps the loop's address, so the loop must live as long. */
    Loop *loop = ARENA_NEW(pool->arena, Loop);
    Guard *body = ARENA_NEW(pool->arena, Guard);
    Site *site = ARENA_NEW(f->arena, Site);
    *loop = (Loop){.site = *touch->site, .depth = touch->site->loop->depth + 1, .body = body};
    loop->counter = sym_atom(pool, (Sym){.kind = SYM_COUNTER, .ref = loop, .own_level = loop->depth});
    const Sym *node = sym_add(pool, limits[0], loop->counter);
    *body = (Guard){touch->site->guard, sym_ge(pool, limits[1], node), loop, touch->site->guard->length + 2};
    *site = (Site){touch->site->function, touch->site->pos, body, loop, touch->site->order};
    *over = *touch;
    over->site = site;
    over->first = poly_substitute(pool, touch->first, head, node);
    over->last = poly_substitute(pool, touch->last, head, node);
    over->conditions = (Facts){0};
    for (size_t i = 0; i < touch->conditions.count; i++) {
        const Fact fact = touch->conditions.items[i];
        const Sym *test = poly_substitute(pool, fact.test, head, node);
        facts_add(f, &over->conditions,
                  (Fact){test, test == fact.test ? fact.order : body->length + 1, false});
    }
    facts_add(f, &over->conditions, (Fact){body->condition, body->length, false});
    return true;
}

const Sym *touch_stored_index(Finder *f, const Touch *touch) {
    Syms atoms = {0};
    poly_list_atoms(f->arena, touch->first, &atoms);
    const Sym *index = NULL;
    for (size_t i = 0; i < atoms.count; i++) {
        const Sym *atom = atoms.items[i];
        if (!(finder_needs(f, atom) & NEEDS_DATA))
            continue;
        if (index || atom->kind != SYM_LOAD || atom->value < 0)
            return NULL;
        index = atom;
    }
    return index;
}

bool touch_at_store(Finder *f, const Touch *touch, const Sym *index, const Access *write, Touch *moved) {
    SymPool *pool = f->pool;
    const Sym *before = NULL, *after = NULL, *stride = sym_slope(pool, touch->first, index, &before);
    if (write->is_bulk || write->type->kind != TYPE_INT || write->type->bytes != index->type->bytes ||
        sym_slope(pool, touch->last, index, &after) != stride || !is_fixed(f, stride, 0))
        return false;
    const Sym *value = finder_tidy(f, write->value), *offset = poly_mul(pool, stride, value);
    before = value_bound(f, touch->site, before, -1);
    after = value_bound(f, touch->site, after, 1);
    if (!before || !after)
        return false;
    *moved = (Touch){.site = &write->site,
                     .conditions = finder_conditions(f, &write->site, write->node),
                     .first = sym_add(pool, offset, before),
                     .last = sym_add(pool, offset, after),
                     .element_bytes = touch->element_bytes};
    /* The tests of the index go with it, as do those that never change. */
    for (size_t i = 0; i < touch->conditions.count; i++) {
        const Sym *test = touch->conditions.items[i].test;
        if (is_fixed(f, poly_substitute(pool, test, index, sym_int(pool, 0)), 0))
            facts_add(
                f, &moved->conditions,
                (Fact){poly_substitute(pool, test, index, value), write->site.guard->length + 1, false});
    }
    return true;
}
