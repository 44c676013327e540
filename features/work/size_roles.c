/* Finds a region's sizes, and what each one does there. */
#include "features/work/sizes.h"

#include <math.h>
#include <string.h>

enum { DEEPEST_SIZE = 12 };

typedef struct {
    Arena *arena;
    const Region *region;
    Sizes sizes;
    Map by_name;
    const Loop *bounded; /* the loop whose bound is being read, or NULL */
} Collector;

const Size *sizes_find(const Sizes *sizes, const void *atom_or_loop) {
    const size_t *index = map_get(&sizes->index, map_key(atom_or_loop));
    return index ? &sizes->all.items[*index] : NULL;
}

static Size *add_size(Collector *c, const void *key, Size size) {
    size_t *index = map_get(&c->sizes.index, map_key(key));
    if (!index)
        index = map_get_text(&c->by_name, size.name);
    if (!index) {
        index = arena_copy(c->arena, &c->sizes.all.count, 1, sizeof *index);
        map_put_text(c->arena, &c->by_name, size.name, index);
        size.value = NAN;
        size.declared_limit = INFINITY;
        VEC_PUSH(c->arena, &c->sizes.all, size);
    }
    map_put(c->arena, &c->sizes.index, map_key(key), index);
    Size *known = &c->sizes.all.items[*index];
    known->role = size.role > known->role ? size.role : known->role;
    return known;
}

const char *sizes_plain_name(Arena *arena, const char *name) {
    char *plain = arena_strdup(arena, name);
    for (char *arrow = NULL; (arrow = strstr(plain, "->"));) {
        *arrow = '.';
        memmove(arrow + 1, arrow + 2, strlen(arrow + 2) + 1);
    }
    return plain;
}

/* A value that the program computes goes by the variable that the loop compares with. */
static const char *name_of(const Collector *c, const Sym *atom) {
    const char *name = atom->kind == SYM_LOAD ? sym_array_name(c->arena, atom) : atom->name;
    const IrNode *test = c->bounded ? c->bounded->node->kids[LOOP_CONDITION] : NULL;
    const IrNode *bound = test && test->kind == IR_BINARY ? test->kids[1] : NULL;
    while (bound && (bound->kind == IR_CAST || (bound->kind == IR_BINARY && bound->kids[1]->kind == IR_INT)))
        bound = bound->kids[0];
    if (!name && bound && (bound->kind == IR_VAR || bound->kind == IR_MEMBER))
        name = ir_text(c->arena, bound);
    return name ? sizes_plain_name(c->arena, name) : arena_printf(c->arena, "size@%d", c->region->line);
}

/* n = argc > 1 ? atoi(argv[1]) : 1000 is one size. A minimum or maximum is a formula in its sizes. */
static bool is_chosen_size(const Sym *s) {
    if (s->kind != SYM_SELECT || s->is_pointer)
        return false;
    const Sym *condition = s->args[0];
    for (size_t i = 0; condition->kind == SYM_GE && i < condition->args[0]->term_count; i++)
        for (size_t arm = 1; arm < 3; arm++)
            if (sym_contains(s->args[arm], condition->args[0]->terms[i].atom))
                return false;
    return true;
}

static void collect(Collector *c, const Sym *s, SizeRole role, int depth) {
    if (!s || depth > DEEPEST_SIZE || s->is_pointer)
        return;
    if (s->kind == SYM_SUM) {
        for (size_t i = 0; i < s->term_count; i++)
            collect(c, s->terms[i].atom,
                    s->terms[i].coefficient < 0 && role >= SIZE_WINDOW ? SIZE_OFFSET : role, depth + 1);
    } else if (s->kind == SYM_COUNTER && s->level <= c->region->base_depth) {
        collect(c, ((const Loop *)s->ref)->trips, role == SIZE_SWITCH ? role : SIZE_EXTENT, depth + 1);
    } else if (sym_is_opaque(s) ||
               (s->level <= c->region->base_depth && role != SIZE_SWITCH && is_chosen_size(s))) {
        if (s->level <= c->region->base_depth && s->kind != SYM_OBJECT) {
            const bool is_real = s->type && s->type->kind == TYPE_FLOAT; /* a scale, not a length */
            add_size(c, s,
                     (Size){.name = name_of(c, s),
                            .role = is_real && role == SIZE_ROW ? SIZE_INCREMENT : role,
                            .atom = s});
        }
    } else {
        for (size_t i = 0; i < s->count; i++) {
            const bool divides =
                i == 1 && (s->kind == SYM_DIV || s->kind == SYM_FLOOR) && role >= SIZE_WINDOW;
            const bool wraps = i == 1 && s->kind >= SYM_DIV && s->kind <= SYM_FLOOR && role != SIZE_SWITCH;
            const bool decides = i == 0 && s->kind == SYM_SELECT;
            collect(c, s->args[i],
                    divides   ? SIZE_DIVISOR
                    : wraps   ? SIZE_ROW
                    : decides ? SIZE_SWITCH
                              : role,
                    depth + 1);
        }
    }
}

const Sym *loop_segment_start(const Loop *loop) {
    const Sym *trips = loop->trips;
    if (!trips || trips->term_count != 2 || trips->terms[0].coefficient + trips->terms[1].coefficient != 0)
        return NULL;
    const bool first_is_start = trips->terms[0].coefficient < 0;
    const Sym *start = trips->terms[!first_is_start].atom, *end = trips->terms[first_is_start].atom;
    return start->kind == SYM_LOAD && end->kind == SYM_LOAD && sym_base(start->args[0]) &&
                   sym_base(start->args[0]) == sym_base(end->args[0])
               ? start
               : NULL;
}

/* Whether the loop only ever slides along a dimension that an outer loop sweeps, as k does in x[i + k]. */
static bool is_window(const Region *region, const Loop *loop) {
    SymPool *pool = &region->trace->pool;
    for (size_t i = loop->accesses.first; i < loop->accesses.end && loop->trips->level <= region->base_depth;
         i++) {
        const Sym *address = region->trace->accesses.items[i]->address, *rest = NULL;
        const Sym *slope = sym_slope(pool, address, loop->counter, &rest);
        for (const Loop *outer = loop->site.loop;
             outer && outer->depth > region->base_depth && !sym_is(slope, 0); outer = outer->site.loop) {
            const Sym *other = sym_slope(pool, address, outer->counter, &rest);
            if (other == slope || other == sym_scale(pool, slope, -1))
                return true;
        }
    }
    return false;
}

/* From one pointer to another, as in p < end: the distance has no name. */
static bool holds_pointer(const Sym *s, int levels_left) {
    if (sym_is_opaque(s) || !levels_left)
        return s->is_pointer;
    for (size_t i = 0; i < (s->kind == SYM_SUM ? s->term_count : s->count); i++)
        if (holds_pointer(s->kind == SYM_SUM ? s->terms[i].atom : s->args[i], levels_left - 1))
            return true;
    return false;
}

static void collect_loop(Collector *c, const Loop *loop) {
    const Region *region = c->region;
    const bool repeats = region_role(region, loop) != ROLE_GRID &&
                         !deps_is_parallel(deps_answer(region->deps, loop)) &&
                         !loop_sweeps_data(region->trace, loop) &&
                         (loop->depth > region->base_depth + 1 ? loop->accesses.first == loop->accesses.end
                                                               : loop->loops.first < loop->loops.end);
    const SizeRole role = repeats                                  ? SIZE_STEPS
                          : loop->trips && is_window(region, loop) ? SIZE_WINDOW
                                                                   : SIZE_EXTENT;
    const Sym *test = loop->last_test ? loop->last_test : loop->body->condition;
    const bool spans_pointers = loop->trips && holds_pointer(loop->trips, DEEPEST_SIZE);
    c->bounded = loop;
    if (loop->trips || loop->is_counted)
        collect(c, loop->trips ? loop->trips : test, role, 0);
    c->bounded = NULL;
    const bool follows_data = !loop->is_counted || loop->early_exit || test->data_level > region->base_depth;
    if (follows_data || spans_pointers)
        add_size(c, loop,
                 (Size){.name = arena_printf(c->arena, "trips@%d", loop->site.pos.line),
                        .role = follows_data ? SIZE_TRIPS : SIZE_EXTENT,
                        .loop = loop});
}

static void collect_address(Collector *c, const Sym *address) {
    int moving = 0;
    for (size_t i = 0; i < address->term_count; i++)
        moving += address->terms[i].atom->level > c->region->base_depth;
    for (size_t i = 0; i < address->term_count; i++) {
        const Sym *atom = address->terms[i].atom;
        const bool is_stride = atom->kind == SYM_PRODUCT && atom->level > c->region->base_depth;
        collect(c, atom, !is_stride ? SIZE_OFFSET : moving > 1 ? SIZE_ROW : SIZE_INCREMENT, 0);
    }
}

static void note_declared_limits(Collector *c, const Access *access) {
    for (const Subscript *s = access->subscripts; s; s = s->outer)
        for (size_t i = 0; s->length && sym_is_constant(s->length) && i < s->index->term_count; i++) {
            const Loop *loop =
                s->index->terms[i].atom->kind == SYM_COUNTER ? s->index->terms[i].atom->ref : NULL;
            const Sym *trips = loop ? loop->trips : NULL;
            Size *size =
                trips && trips->term_count == 1 ? (Size *)sizes_find(&c->sizes, trips->terms[0].atom) : NULL;
            if (size)
                size->declared_limit = fmin(size->declared_limit, (double)s->length->constant);
        }
}

Sizes sizes_collect(Arena *arena, const Region *region) {
    Collector c = {.arena = arena, .region = region};
    const Trace *trace = region->trace;
    const Guard *outside = region->nests.items[0]->site.guard;
    Map guards = {0};
    for (size_t i = region->loops.first; i < region->loops.end; i++)
        collect_loop(&c, trace->loops.items[i]);
    for (size_t i = region->accesses.first; i < region->accesses.end; i++) {
        const Access *access = trace->accesses.items[i];
        collect_address(&c, access->address);
        collect(&c, access->bytes, access->is_bulk ? SIZE_EXTENT : SIZE_SWITCH, 0);
        note_declared_limits(&c, access);
        for (const Guard *guard = access->site.guard;
             guard && guard != outside && !map_get(&guards, map_key(guard)); guard = guard->parent) {
            map_put(arena, &guards, map_key(guard), &c);
            collect(&c, guard->condition, SIZE_SWITCH, 0);
        }
    }
    return c.sizes;
}
