/* The operations that an optimising compiler would leave in each loop. */
#include "features/work/measurer.h"

#include "base/hash.h"

/* Arithmetic that strength reduction turns into pointer increments and loop control. */
static bool is_affine_index(const Sym *s) {
    if (s->kind == SYM_GE || s->kind == SYM_EQ || s->kind == SYM_NOT)
        return is_affine_index(s->args[0]);
    for (size_t i = 0; i < s->term_count; i++) {
        size_t count = 0, moving = 0;
        const Sym *const *factors = sym_factors(&s->terms[i].atom, &count);
        for (size_t k = 0; k < count; k++)
            if (factors[k]->level == s->level && (factors[k]->kind != SYM_COUNTER || ++moving > 1))
                return false;
    }
    return true;
}

const Sym *fused_product(const Sym *sum) {
    if (sum->kind != SYM_OP || (sum->op != OP_ADD && sum->op != OP_SUB) || !sum->type ||
        sum->type->kind != TYPE_FLOAT)
        return NULL;
    for (size_t i = sum->count; i-- > 0;) {
        const Sym *part = sum->args[i]->kind == SYM_OP && sum->args[i]->op == OP_NEGATE
                              ? sum->args[i]->args[0]
                              : sum->args[i];
        if (part->kind == SYM_OP && part->op == OP_MUL && part->level == sum->level)
            return part;
    }
    return NULL;
}

/* A call of libm may set errno, so it stays where it is written. */
static const Loop *hoisted_to(const Operation *operation) {
    const Loop *loop = operation->site.loop;
    while (loop && operation->work < WORK_SQRT && loop->depth > operation->result->level)
        loop = loop->site.loop;
    return loop;
}

typedef struct {
    Measurer *m;
    Map fused;             /* products, by id */
    Map counted;           /* the share already counted of each distinct operation */
    double *all, *guarded; /* operations per iteration, by workload loop */
} Tally;

static void count_one(Tally *tally, const Operation *operation) {
    Measurer *m = tally->m;
    const Sym *result = operation->result;
    const Loop *loop = hoisted_to(operation);
    if (!loop || loop->depth <= m->region->base_depth ||
        (!operation->is_branch && operation->work < WORK_SQRT && is_affine_index(result)) ||
        (operation->work == WORK_MUL && map_get(&tally->fused, (uint64_t)result->id)))
        return;
    const uint64_t key = hash_word(hash_word((uint64_t)result->id, operation->is_branch),
                                   operation->work * 8U + operation->type);
    double *counted = map_get(&tally->counted, key);
    if (!counted) {
        counted = ARENA_NEW(m->arena, double);
        map_put(m->arena, &tally->counted, key, counted);
    }
    const bool in_place = loop == operation->site.loop;
    const double chance = in_place ? trips_chance(m, operation->site.guard) : 1;
    const double added = chance < 1 - *counted ? chance : 1 - *counted;
    *counted += added;
    const int index = trips_index(m, loop);
    WorkLoop *work = &m->loops.items[index];
    if (operation->is_branch) {
        *(result->data_level > m->region->base_depth ? &work->data_branches : &work->index_branches) += added;
        return;
    }
    work->ops.count[operation->type]
                   [operation->work == WORK_ADD && fused_product(result) ? WORK_FMA : operation->work] +=
        added * operation->weight;
    tally->all[index] += added;
    tally->guarded[index] += in_place && guard_depends_on_data(m, operation->site.guard) ? added : 0;
}

void operations_count(Measurer *m) {
    const Region *region = m->region;
    Operation *const *operations = region->trace->operations.items;
    Tally tally = {.m = m,
                   .all = ARENA_ARRAY(m->arena, double, m->loops.count),
                   .guarded = ARENA_ARRAY(m->arena, double, m->loops.count)};
    for (size_t i = region->operations.first; i < region->operations.end; i++) {
        const Sym *product = fused_product(operations[i]->result);
        if (product)
            map_put(m->arena, &tally.fused, (uint64_t)product->id, &tally);
    }
    for (size_t i = region->operations.first; i < region->operations.end; i++)
        count_one(&tally, operations[i]);
    for (size_t i = 0; i < m->accesses.count; i++) {
        const WorkAccess *access = &m->accesses.items[i];
        tally.all[access->loop] += access->per_iteration;
        tally.guarded[access->loop] += access->is_conditional ? access->per_iteration : 0;
    }
    for (size_t i = 0; i < m->loops.count; i++)
        m->loops.items[i].guarded_share = tally.all[i] > 0 ? tally.guarded[i] / tally.all[i] : 0;
}
