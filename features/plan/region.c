#include "features/plan/region.h"

/* A parallel loop this short, around nests that can't join its grid, is better left on the host. */
enum { FEW_ITERATIONS = 8 };
/* Pricing a region takes time in the square of its size, so a longer run of nests is cut. */
enum { MAX_NESTS = 128 };

typedef struct {
    Trace *trace;
    Dependences *deps;
    Regions *regions;
    Arena *arena;
} Planner;

const Loop *loop_next_child(const Trace *trace, const Loop *parent, const Loop *previous) {
    const size_t next = previous ? previous->loops.end : parent ? parent->loops.first : 0;
    return next < (parent ? parent->loops.end : trace->loops.count) ? trace->loops.items[next] : NULL;
}

static bool is_read_in(const Trace *trace, const Loop *loop, const Sym *base) {
    for (size_t i = loop->accesses.first; i < loop->accesses.end; i++)
        if (!trace->accesses.items[i]->is_write && sym_base(trace->accesses.items[i]->address) == base)
            return true;
    return false;
}

enum { FEW_BUFFERS = 4 };

/* Whether the pointer is one of a few: t % 2 ? a : b, or buffers[t % 2]. */
static bool is_one_of_few(const Sym *pointer) {
    const Sym *slot = pointer->kind == SYM_LOAD ? pointer->args[0] : NULL;
    for (size_t i = 0; slot && i < slot->term_count; i++) {
        const Sym *atom = slot->terms[i].atom;
        if (atom->level >= pointer->level && !(atom->high - atom->low <= FEW_BUFFERS))
            return false;
    }
    return slot || pointer->kind == SYM_SELECT;
}

bool loop_sweeps_data(const Trace *trace, const Loop *loop) {
    for (size_t i = loop->accesses.first; i < loop->accesses.end; i++) {
        const Access *access = trace->accesses.items[i];
        const Sym *base = sym_base(access->address);
        /* Alternating between two buffers is no sweep, and neither is logging one value per step. */
        if (access->site.loop == loop && loop->loops.end > loop->loops.first &&
            !is_read_in(trace, loop, base))
            continue;
        for (size_t k = 0; access->is_write && k < access->address->term_count; k++) {
            size_t count = 0;
            const Sym *const *factors = sym_factors(&access->address->terms[k].atom, &count);
            for (size_t f = 0; f < count; f++) {
                const Sym *atom = factors[f]->kind == SYM_GROUP ? factors[f]->args[0] : factors[f];
                const bool alternates = atom->high - atom->low <= FEW_BUFFERS ||
                                        (atom == base && atom->level == loop->depth && is_one_of_few(atom));
                if (!alternates && sym_contains(atom, loop->counter))
                    return true;
            }
        }
    }
    return false;
}

static bool is_parallel(const Planner *p, const Loop *loop) {
    return deps_is_parallel(deps_answer(p->deps, loop));
}

static bool is_portable(const Planner *p, const Loop *loop);

static bool has_portable_child(const Planner *p, const Loop *loop) {
    for (const Loop *child = NULL; (child = loop_next_child(p->trace, loop, child));)
        if (is_portable(p, child))
            return true;
    return false;
}

/* A host loop may print or read the clock between launches, but all of its inner loops must move. */
static bool can_drive_kernels(const Planner *p, const Loop *loop) {
    for (size_t i = loop->effects.first; i < loop->effects.end; i++) {
        const Effect *effect = p->trace->effects.items[i];
        if (effect->kind != EFFECT_ERROR_EXIT &&
            (effect->kind < EFFECT_IO || effect->kind > EFFECT_VOLATILE || effect->site.loop != loop))
            return false;
    }
    return !p->trace->refusal && !p->trace->function->error && has_portable_child(p, loop);
}

static bool is_portable(const Planner *p, const Loop *loop) {
    return is_parallel(p, loop) || can_drive_kernels(p, loop);
}

static bool shares_reduction(const LoopAnswer *outer, const Reduction *inner) {
    for (size_t i = 0; i < outer->reductions.count; i++) {
        const Reduction *known = &outer->reductions.items[i];
        if (inner->update ? known->update == inner->update
                          : known->scalar && known->scalar->var == inner->scalar->var)
            return true;
    }
    return false;
}

/* The rest of a grid loop's body runs once in each thread of `child`. It may then add nothing to a reduction,
   and read nothing that those threads write, as `pivot = row[0]` does before the row is divided by it. */
static bool can_be_repeated(const Planner *p, const Loop *loop, const Loop *child) {
    const LoopAnswer *answer = deps_answer(p->deps, loop);
    for (size_t i = 0; i < answer->reductions.count; i++) {
        const Carried *outer = answer->reductions.items[i].scalar;
        const Sym *next = outer ? outer->next : NULL;
        if (next && next->kind == SYM_SELECT && next->args[0]->data_level < loop->depth)
            next = next->args[next->args[1] == outer->head ? 2 : 1];
        if (next && (next->kind != SYM_EXIT || ((const Carried *)next->ref)->init != outer->head))
            return false;
    }
    Access *const *accesses = p->trace->accesses.items;
    for (size_t i = loop->accesses.first; i < loop->accesses.end; i++)
        for (size_t k = child->accesses.first; accesses[i]->site.loop == loop && k < child->accesses.end; k++)
            if (accesses[k]->is_write && sym_base(accesses[k]->address) == sym_base(accesses[i]->address) &&
                !trace_kinds_differ(p->trace, accesses[k], accesses[i]))
                return false;
    return true;
}

/* The one loop that makes up `loop`'s body, if it can join the grid. */
static const Loop *grid_child(const Planner *p, const Loop *kernel, const Loop *loop) {
    const Loop *child = loop_next_child(p->trace, loop, NULL);
    if (!child || loop_next_child(p->trace, loop, child) || !is_parallel(p, child) || !child->trips ||
        child->trips->data_level >= kernel->depth ||
        child->site.guard->condition->data_level >= kernel->depth ||
        deps_answer(p->deps, loop)->scratch_arrays.count > deps_answer(p->deps, child)->scratch_arrays.count)
        return NULL;
    for (size_t i = loop->accesses.first; i < loop->accesses.end; i++) {
        const Access *access = p->trace->accesses.items[i];
        const Sym *base = sym_base(access->address);
        const bool is_local_struct = base && base->kind == SYM_OBJECT && base->level >= kernel->depth &&
                                     access->type->kind == TYPE_RECORD;
        if (access->is_write && access->site.loop == loop && !is_local_struct)
            return NULL;
    }
    const LoopAnswer *answer = deps_answer(p->deps, child);
    for (size_t i = 0; i < answer->reductions.count; i++)
        if (!shares_reduction(deps_answer(p->deps, kernel), &answer->reductions.items[i]))
            return NULL;
    return can_be_repeated(p, loop, child) ? child : NULL;
}

bool loop_moves_addresses(const Trace *trace, const Loop *loop) {
    for (size_t i = loop->accesses.first; i < loop->accesses.end; i++)
        if (sym_contains(trace->accesses.items[i]->address, loop->counter))
            return true;
    return false;
}

/* Whether the counter enters any arithmetic other than the loop's own test and step. */
static bool computes_with_counter(const Trace *trace, const Loop *loop) {
    for (size_t i = loop->operations.first; i < loop->operations.end; i++) {
        const Sym *result = trace->operations.items[i]->result;
        const Sym *sum = result->kind == SYM_GE ? result->args[0] : result;
        for (size_t k = 0; k < sum->term_count; k++)
            if ((sum->terms[k].atom != loop->counter || result->level > loop->depth) &&
                sym_contains(sum->terms[k].atom, loop->counter))
                return true;
    }
    return false;
}

static bool writes_memory(const Trace *trace, const Loop *loop) {
    for (size_t i = loop->accesses.first; i < loop->accesses.end; i++) {
        const Sym *base = sym_base(trace->accesses.items[i]->address);
        if (trace->accesses.items[i]->is_write &&
            !(base && base->kind == SYM_OBJECT && base->level >= loop->depth))
            return true;
    }
    return false;
}

/* Some loops are parallel in name only: steps that repeat an update, or a few large phases. */
static bool is_better_on_host(const Planner *p, const Loop *loop) {
    const Loop *child = loop_next_child(p->trace, loop, NULL);
    if (!child || !can_drive_kernels(p, loop))
        return false;
    if (loop->accesses.end > loop->accesses.first && !loop_moves_addresses(p->trace, loop) &&
        (writes_memory(p->trace, loop) || !computes_with_counter(p->trace, loop)))
        return child->trips && child->trips->high > FEW_ITERATIONS && loop_moves_addresses(p->trace, child);
    return loop->trips && loop->trips->high <= FEW_ITERATIONS && !grid_child(p, loop, loop) && child->trips &&
           child->trips->high > FEW_ITERATIONS;
}

static void assign_roles(const Planner *p, Region *region, const Loop *loop) {
    LoopRole *role = &region->roles[(size_t)loop->index - region->loops.first];
    const Effect *effect = deps_answer(p->deps, loop)->effect;
    const Access *write = deps_answer(p->deps, loop)->write;
    /* What looks like a log of one value per step is a sweep, if that very write is in doubt. */
    const bool is_doubted_sweep =
        write && write->site.loop == loop && sym_contains(write->address, loop->counter);
    const bool is_kernel = is_parallel(p, loop) && !is_better_on_host(p, loop);
    if (!is_parallel(p, loop) && !region->blocker &&
        (!is_portable(p, loop) || loop_sweeps_data(p->trace, loop) || is_doubted_sweep ||
         (effect && effect->kind == EFFECT_ALLOCATION)))
        region->blocker = loop;
    if (!is_kernel && is_portable(p, loop)) {
        *role = ROLE_HOST;
        for (const Loop *child = NULL; (child = loop_next_child(p->trace, loop, child));)
            assign_roles(p, region, child);
        return;
    }
    for (size_t i = (size_t)loop->index; i < loop->loops.end; i++)
        region->roles[i - region->loops.first] = region->has_port ? ROLE_THREAD : ROLE_HOST;
    for (const Loop *grid = is_kernel ? loop : NULL; grid; grid = grid_child(p, loop, grid)) {
        const Texts *assumptions = &deps_answer(p->deps, grid)->assumptions;
        region->roles[(size_t)grid->index - region->loops.first] = ROLE_GRID;
        for (size_t i = 0; i < assumptions->count; i++)
            texts_add(p->arena, &region->assumptions, assumptions->items[i]);
        const RowClaims *claims = &deps_answer(p->deps, grid)->row_claims;
        for (size_t i = 0; i < claims->count; i++)
            VEC_PUSH(p->arena, &region->row_claims, claims->items[i]);
    }
}

static void add_region(const Planner *p, Loops nests, bool has_port) {
    const Loop *first = nests.items[0], *last = nests.items[nests.count - 1];
    Region *region = ARENA_NEW(p->arena, Region);
    *region = (Region){.trace = p->trace,
                       .deps = p->deps,
                       .nests = nests,
                       .base_depth = first->depth - 1,
                       .line = first->site.pos.line,
                       .end_line = last->node->end.line,
                       .loops = {(size_t)first->index, last->loops.end},
                       .accesses = {first->accesses.first, last->accesses.end},
                       .operations = {first->operations.first, last->operations.end},
                       .effects = {first->effects.first, last->effects.end},
                       .has_port = has_port};
    region->roles = ARENA_ARRAY(p->arena, LoopRole, region->loops.end - region->loops.first);
    for (size_t i = 0; i < nests.count; i++)
        assign_roles(p, region, nests.items[i]);
    VEC_PUSH(p->arena, p->regions, region);
}

/* Splits a run of adjacent nests wherever no array is used on both sides. */
static void add_run(const Planner *p, Loops run) {
    Arena scratch = {0};
    Map last_users = {0};
    bool *joins_previous = ARENA_ARRAY(&scratch, bool, run.count + 1);
    for (size_t nest = 0; nest < run.count && run.count > 1; nest++) {
        const Loop *loop = run.items[nest];
        for (size_t i = loop->accesses.first; i < loop->accesses.end; i++) {
            const Sym *address = p->trace->accesses.items[i]->address;
            if (address->level < loop->depth)
                continue;
            const char *name = sym_array_name(&scratch, sym_base(address));
            const bool *user = map_get_text(&last_users, name);
            for (size_t k = user ? (size_t)(user - joins_previous) + 1 : nest + 1; k <= nest; k++)
                joins_previous[k] = true;
            map_put_text(&scratch, &last_users, name, &joins_previous[nest]);
        }
    }
    for (size_t first = 0, end = 1; end <= run.count; end++)
        if (!joins_previous[end] || end - first == MAX_NESTS) {
            add_region(p, (Loops){run.items + first, end - first, end - first}, true);
            first = end;
        }
    arena_free(&scratch);
}

static bool are_adjacent(const Loop *a, const Loop *b) {
    return a->loops.end == (size_t)b->index && a->effects.end == b->effects.first &&
           a->site.guard == b->site.guard;
}

static bool is_own(const Planner *p, const Loop *loop) {
    return loop->site.function == p->trace->function;
}

static bool holds_own_portable_loop(const Planner *p, const Loop *loop) {
    for (size_t i = loop->loops.first; i < loop->loops.end; i++)
        if (is_own(p, p->trace->loops.items[i]) && is_parallel(p, p->trace->loops.items[i]))
            return true;
    return false;
}

static void find_among_children(const Planner *p, const Loop *parent) {
    Loops run = {0};
    for (const Loop *loop = NULL; (loop = loop_next_child(p->trace, parent, loop));) {
        const bool portable = is_own(p, loop) && is_portable(p, loop);
        if (run.count && !(portable && are_adjacent(run.items[run.count - 1], loop))) {
            add_run(p, run);
            run = (Loops){0};
        }
        if (portable)
            VEC_PUSH(p->arena, &run, loop);
        else if (is_own(p, loop) && holds_own_portable_loop(p, loop))
            find_among_children(p, loop);
        else if (is_own(p, loop))
            add_region(p, (Loops){arena_copy(p->arena, &loop, 1, sizeof loop), 1, 1}, false);
    }
    add_run(p, run);
}

void regions_find(Trace *trace, Dependences *deps, Regions *regions, Arena *arena) {
    find_among_children(&(Planner){trace, deps, regions, arena}, NULL);
}

const Loop *region_kernel_of(const Region *region, const Loop *loop) {
    const Loop *kernel = NULL;
    for (; loop && loop->depth > region->base_depth; loop = loop->site.loop)
        if (region_role(region, loop) == ROLE_GRID)
            kernel = loop;
    return kernel;
}

bool region_is_kernel(const Region *region, const Loop *loop) {
    return region_kernel_of(region, loop) == loop;
}

bool region_leaves_result_in(const Region *region, const Sym *base) {
    const IrVar *var = base && base->kind == SYM_OBJECT ? base->ref : NULL;
    const Trace *trace = region->trace;
    if (!var || var->storage >= STORAGE_STATIC || region->base_depth > 0 ||
        trace->effects.count > region->effects.end)
        return true;
    for (size_t i = region->accesses.end; i < trace->accesses.count; i++)
        if (sym_base(trace->accesses.items[i]->address) == base)
            return true;
    return false;
}
