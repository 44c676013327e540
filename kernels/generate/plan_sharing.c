/* Arrays that are, or may be, one array under two names. */
#include "kernels/generate/plan.h"

typedef VEC(const Sym *) Bases;

static Bases bases_in(Generator *g, const Trace *trace, Span accesses, int depth) {
    Bases bases = {0};
    Map seen = {0};
    for (size_t i = accesses.first; i < accesses.end; i++) {
        const Sym *base = sym_base(trace->accesses.items[i]->address);
        if (base && base->level < depth && set_add(g, &seen, base))
            VEC_PUSH(g->arena, &bases, base);
    }
    return bases;
}

bool plan_sees_one_array_twice(Generator *g, const Trace *whole, Span accesses, const Trace *piece) {
    Map whole_base_at = {0}, piece_base_of = {0};
    for (size_t i = accesses.first; i < accesses.end; i++) {
        const Access *access = whole->accesses.items[i];
        const Sym *base = sym_base(access->address);
        const void *known = map_get(&whole_base_at, map_key(access->node));
        if (base)
            map_put(g->arena, &whole_base_at, map_key(access->node),
                    known && known != base ? (void *)g : (void *)base);
    }
    for (size_t i = 0; i < piece->accesses.count; i++) {
        const Access *access = piece->accesses.items[i];
        const Sym *base = sym_base(access->address);
        const void *whole_base = map_get(&whole_base_at, map_key(access->node));
        const Sym *known = whole_base ? map_get(&piece_base_of, map_key(whole_base)) : NULL;
        if (!base || !whole_base || whole_base == g)
            continue;
        if (known && known != base)
            return true;
        map_put(g->arena, &piece_base_of, map_key(whole_base), (void *)base);
    }
    return false;
}

void plan_sharing(Generator *g, RegionPlan *plan) {
    enum { MOST_ARRAYS = 64 };
    const Region *region = plan->region;
    const Bases bases = bases_in(g, region->trace, region->accesses, region->base_depth + 1);
    bool is_shifted = plan_sees_one_array_twice(g, region->trace, region->accesses, plan->trace),
         is_same = false;
    for (size_t a = 0; a < bases.count && a < MOST_ARRAYS; a++)
        for (size_t b = 0; b < a; b++) {
            if (trace_aliasing(region->trace, bases.items[a], bases.items[b]) != ALIAS_ASSUMABLE)
                continue;
            const ArgumentRelation relation = callers_relation(&g->subject->analysis->callers, region->trace,
                                                               bases.items[a], bases.items[b]);
            for (size_t i = 0; i < relation.shared.count; i++)
                *(sym_is(relation.shared.items[i].offset_bytes, 0) ? &is_same : &is_shifted) = true;
        }
    plan->may_share = is_shifted || is_same;
    plan->callers_pass_same = is_same && !is_shifted;
}

static const Sym *whole_base(const RegionPlan *plan, const ArrayPlan *array) {
    const Region *region = plan->region;
    const Sym *found = NULL;
    for (size_t k = 0; k < array->extent->accesses.count && !found; k++) {
        bool is_unique = true;
        for (size_t i = region->accesses.first; i < region->accesses.end; i++) {
            const Access *access = region->trace->accesses.items[i];
            if (access->node != array->extent->accesses.items[k]->node)
                continue;
            is_unique &= !found || found == sym_base(access->address);
            found = sym_base(access->address);
        }
        found = is_unique ? found : NULL;
    }
    return found;
}

bool plan_is_one_array(const RegionPlan *plan, const ArrayPlan *a, const ArrayPlan *b) {
    const Sym *base = plan->may_share ? whole_base(plan, a) : NULL;
    return base && base == whole_base(plan, b);
}

static bool may_meet(const RegionPlan *plan, const ArrayPlan *own, const ArrayPlan *resident) {
    const Sym *a = whole_base(plan, own), *b = whole_base(plan, resident);
    if (a && b && a != b && trace_aliasing(plan->region->trace, a, b) == ALIAS_NEVER)
        return false;
    for (size_t i = 0; i < own->extent->accesses.count; i++)
        for (size_t k = 0; k < resident->extent->accesses.count; k++) {
            const Access *mine = own->extent->accesses.items[i], *other = resident->extent->accesses.items[k];
            if ((mine->is_write || other->is_write) && !trace_kinds_differ(plan->trace, mine, other))
                return true;
        }
    return false;
}

bool plan_may_meet_resident(const RegionPlan *plan, const ArrayPlan *array) {
    for (size_t i = 0; !array->is_resident && !array->is_temporary && i < plan->extents.arrays.count; i++)
        if (plan->arrays[i].is_resident && !plan->arrays[i].is_temporary &&
            may_meet(plan, array, &plan->arrays[i]))
            return true;
    return false;
}

/* Each thread reads one place of each array, and then writes that place of one. */
static bool is_elementwise(const Kernel *kernel) {
    const Access *first = NULL, *write = NULL;
    for (size_t i = 0; i < kernel->trace->accesses.count; i++) {
        const Access *access = kernel->trace->accesses.items[i];
        const Sym *base = sym_base(access->address);
        if (!kernel_needs_memory(kernel, access))
            continue;
        first = first ? first : access;
        if (!base || set_has(&kernel->marks, access->node) || !access->site.loop ||
            (size_t)access->site.loop->depth != kernel->levels.count || access->bytes != first->bytes ||
            (write && !(access->is_write && access->address == write->address)) ||
            sym_sub(&kernel->trace->pool, access->address, base) !=
                sym_sub(&kernel->trace->pool, first->address, sym_base(first->address)))
            return false;
        write = access->is_write ? access : write;
    }
    return !kernel->scratch.count;
}

bool plan_is_elementwise(const RegionPlan *plan) {
    size_t in_kernel = 0;
    for (size_t k = 0; k < plan->kernels.count; k++)
        in_kernel += plan->kernels.items[k]->trace->accesses.count;
    return plan->kernels.count == 1 && in_kernel == plan->trace->accesses.count &&
           is_elementwise(plan->kernels.items[0]);
}
