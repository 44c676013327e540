/* Arrays that need no upload: one nest of loops writes all of the range, and nothing is read before that. */
#include "features/extent/internal.h"

enum { MAX_ACCESSES = 256 };

/* The bytes from `start` up to `end` that the writes of one iteration fill under one guard. */
typedef struct {
    const Guard *guard;
    const Loop *loop;
    const Sym *start, *end;
    int order; /* of the last of those writes */
} Run;

typedef VEC(Run) Runs;

typedef struct {
    Finder *f;
    const Extent *extent;
    Run run;
    bool has_others; /* runs of the same array */
    Facts needed;
    /* For each loop around the run: what it fills by itself, with the counters outside it held; or NULL. */
    const Sym *starts[TRACE_MAX_LOOP_DEPTH + 2], *ends[TRACE_MAX_LOOP_DEPTH + 2];
} Filling;

static const Sym *offset_of(Finder *f, const Extent *extent, const Access *access) {
    return sym_sub(f->pool, finder_tidy(f, access->address), extent->base);
}

static bool is_branch(const Guard *guard) {
    return guard->parent && (!guard->loop || guard != guard->loop->body);
}

/* Joins neighbours under one guard, and the same bytes in both arms of a branch. */
static bool join(Finder *f, Run *run, const Run *other) {
    const Guard *a = run->guard, *b = other->guard;
    if (a == b && (run->end == other->start || run->start == other->end)) {
        *(run->end == other->start ? &run->end : &run->start) =
            run->end == other->start ? other->end : other->start;
        return true;
    }
    if (run->start != other->start || run->end != other->end || !is_branch(a) || !is_branch(b) ||
        a->parent != b->parent || a->condition != sym_not(f->pool, b->condition))
        return false;
    run->guard = a->parent;
    return true;
}

static Runs list_runs(Finder *f, const Extent *extent) {
    Runs runs = {0};
    for (size_t i = 0; i < extent->accesses.count; i++) {
        const Access *access = extent->accesses.items[i];
        if (!access->is_write || !access->bytes || (access->type->kind == TYPE_OTHER && !access->is_bulk))
            continue;
        const Sym *start = offset_of(f, extent, access);
        Run run = {access->site.guard, access->site.loop, start,
                   sym_add(f->pool, start, finder_tidy(f, access->bytes)), access->site.order};
        VEC_PUSH(f->arena, &runs, run);
        const size_t count = runs.count;
        for (size_t k = count - 1, joins = 0; k-- > 0 && joins < MAX_ACCESSES;)
            if (join(f, &run, &runs.items[k])) {
                k = count - 1;
                joins++;
            }
        if (run.guard != access->site.guard || run.start != start || run.end != runs.items[count - 1].end)
            VEC_PUSH(f->arena, &runs, run);
    }
    return runs;
}

/* Every loop runs a fixed number of times, and all else that guards the run is known beforehand. */
static bool runs_throughout(Filling *fill) {
    Finder *f = fill->f;
    VEC(const Guard *) guards = {0};
    for (const Guard *guard = fill->run.guard; guard->parent; guard = guard->parent)
        VEC_PUSH(f->arena, &guards, guard);
    for (size_t i = guards.count; i-- > 0;) {
        const Guard *guard = guards.items[i];
        const Sym *test = finder_tidy(f, guard->condition);
        if (!is_branch(guard)) {
            const Loop *loop = guard->loop;
            const bool moves = sym_contains(fill->run.start, loop->counter);
            if (loop->last_test || fill->run.order < loop->body_order || (moves && !loop->has_exact_trips))
                return false;
            if (moves && !is_fixed(f, finder_tidy(f, loop->trips), 0))
                return false;
            if (loop->early_exit &&
                fill->run.guard == guard) /* the step has this guard, whatever the jump skips */
                return false;
            test = poly_substitute(f->pool, test, loop->counter, sym_int(f->pool, 0));
        }
        if (!is_fixed(f, test, 0))
            return false;
        facts_add(f, &fill->needed, (Fact){test, guard->length, false});
    }
    return true;
}

/* Widens the run by one loop after another, each of which must step by just what is filled so far. */
static bool fills_block(Filling *fill, const Sym **start, const Sym **end) {
    Finder *f = fill->f;
    SymPool *pool = f->pool;
    const Sym *size = sym_sub(pool, *end, *start);
    for (int outermost = TRACE_MAX_LOOP_DEPTH; is_fixed(f, size, 0);) {
        const Loop *next = NULL;
        const Sym *step = NULL;
        for (const Loop *loop = fill->run.loop; loop && step != size; loop = loop->site.loop) {
            const Sym *slope = sym_slope(pool, *start, loop->counter, &(const Sym *){NULL});
            if (sym_is(slope, 0) || (next && slope != size && sym_scale(pool, slope, -1) != size))
                continue;
            next = loop;
            step = sym_scale(pool, slope, -1) == size ? size : slope;
        }
        if (!next)
            return is_fixed(f, *start, 0);
        /* A first column is all of an array only if there is no other, which isn't worth a test. */
        if (!is_fixed(f, step, 0) || !next->has_exact_trips ||
            (fill->has_others && sym_is_constant(size) && !sym_is_constant(step)))
            return false;
        const Sym *trips = finder_tidy(f, next->trips), *rest = NULL;
        const bool goes_down = sym_slope(pool, *start, next->counter, &rest) != step;
        if (sym_contains(rest, next->counter))
            return false;
        facts_add(f, &fill->needed, (Fact){sym_eq(pool, size, step), INT32_MAX, false});
        *start = poly_substitute(pool, *start, next->counter,
                                 goes_down ? sym_offset(pool, trips, -1) : sym_int(pool, 0));
        size = poly_mul(pool, step, trips);
        *end = sym_add(pool, *start, size);
        /* Only what the inner loops fill alone is there before an outer one ends. */
        outermost = next->depth < outermost ? next->depth : outermost;
        for (int depth = outermost;
             depth > 0 && !(finder_needs(f, *start) & NEEDS_COUNTERS & ~((1U << depth) - 1)); depth--) {
            fill->starts[depth] = *start;
            fill->ends[depth] = *end;
        }
    }
    return false;
}

static bool lies_within(Finder *f, const Facts *facts, const Sym *start, const Sym *end, const Sym *from,
                        const Sym *to) {
    return from && prove_at_most(f, facts, from, start) && prove_at_most(f, facts, end, to);
}

/* Whether an earlier iteration of a loop around both, with all other counters the same, wrote it. */
static bool was_written_earlier(Filling *fill, const Facts *facts, const Loop *common, const Sym *start,
                                const Sym *end) {
    Finder *f = fill->f;
    SymPool *pool = f->pool;
    const Run *run = &fill->run;
    for (const Loop *loop = common; common == run->loop && loop; loop = loop->site.loop) {
        const Sym *slope = sym_slope(pool, run->start, loop->counter, &(const Sym *){NULL});
        const Sym *back = poly_divide(pool, sym_sub(pool, run->start, start), slope);
        if (back && sym_sub(pool, end, start) == sym_sub(pool, run->end, run->start) &&
            lies_within(f, facts, back, back, sym_int(pool, 1), loop->counter))
            return true;
    }
    return false;
}

static bool is_filled_before(Filling *fill, const Access *read) {
    Finder *f = fill->f;
    const Run *run = &fill->run;
    const Loop *common = loop_common(run->loop, read->site.loop);
    const bool is_later = read->site.order > run->order;
    if (is_later && !(common && (finder_needs(f, run->start) & NEEDS_COUNTERS & (2 * loop_bit(common) - 1))))
        return true;
    if (!common || !read->bytes)
        return false;
    const Sym *start = offset_of(f, fill->extent, read),
              *end = sym_add(f->pool, start, finder_tidy(f, read->bytes));
    Facts facts = finder_conditions(f, &read->site, read->node);
    for (size_t i = 0; i < fill->needed.count; i++)
        facts_add(f, &facts, fill->needed.items[i]);
    const int inner = common->depth + 1;
    return (is_later && (lies_within(f, &facts, start, end, fill->starts[inner], fill->ends[inner]) ||
                         (!(finder_needs(f, run->start) & NEEDS_COUNTERS & ~(2 * loop_bit(common) - 1)) &&
                          lies_within(f, &facts, start, end, run->start, run->end)))) ||
           was_written_earlier(fill, &facts, common, start, end);
}

static const Sym *condition_by(Filling *fill, const Range *range) {
    Finder *f = fill->f;
    SymPool *pool = f->pool;
    const Sym *start = fill->run.start, *end = fill->run.end;
    if (!runs_throughout(fill) || !fills_block(fill, &start, &end))
        return NULL;
    for (size_t i = 0; i < fill->extent->accesses.count; i++)
        if (!fill->extent->accesses.items[i]->is_write &&
            !is_filled_before(fill, fill->extent->accesses.items[i]))
            return NULL;
    const int64_t bytes = fill->extent->element->bytes;
    facts_add(f, &fill->needed,
              (Fact){sym_ge(pool, sym_scale(pool, range->low, bytes), start), INT32_MAX, false});
    facts_add(f, &fill->needed,
              (Fact){sym_ge(pool, end, sym_scale(pool, sym_offset(pool, range->high, 1), bytes)), INT32_MAX,
                     false});
    /* It may say anything of an empty range, but must be safe to compute then. */
    Facts known = facts_copy(f, &range->given), open = {0};
    for (size_t i = 0; i < fill->needed.count; i++) {
        const Fact fact = fill->needed.items[i];
        if (prove(f, &known, sym_not(pool, fact.test)))
            return NULL;
        const bool is_open = !prove(f, &known, fact.test);
        if (is_open && fact.test->count &&
            poly_has_kind(fact.test->args[0], SYM_SELECT)) /* too hard to read */
            return NULL;
        if (is_open)
            VEC_PUSH(f->arena, &open, fact);
        facts_add(f, &known, fact);
    }
    const Sym *condition = facts_conjunction(f, &open);
    return finder_needs(f, condition) & NEEDS_CARE
               ? sym_and(pool, facts_conjunction(f, &range->given), condition)
               : condition;
}

const Sym *overwrite_condition(Finder *f, const Extent *extent, const Range *range) {
    if (extent->accesses.count > MAX_ACCESSES)
        return NULL;
    const Runs runs = list_runs(f, extent);
    const Sym *best = NULL;
    for (size_t i = 0; i < runs.count && !(best && sym_is(best, 1)); i++) {
        const Sym *condition = condition_by(
            &(Filling){.f = f, .extent = extent, .run = runs.items[i], .has_others = runs.count > 1}, range);
        if (condition && (!best || sym_is(condition, 1)))
            best = condition;
    }
    return best;
}
