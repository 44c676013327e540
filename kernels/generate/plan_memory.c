/* What a kernel's threads do with memory, other than plain loads and stores. The analysis speaks of the whole
   function's trace, and the kernel's own trace has the names to write: the IR's nodes link the two. */
#include "kernels/generate/plan.h"

enum { LARGEST_ARGUMENT_BYTES = 2048, ALL_ARGUMENTS_BYTES = 3072, MAX_SCRATCH_ARRAYS = 32 };

const IrVar *base_var(const Sym *base) {
    return base && (base->kind == SYM_OBJECT || base->kind == SYM_ENTRY) ? base->ref : NULL;
}

bool trace_holds_object(const Trace *trace, const IrVar *var) {
    for (size_t i = 0; i < trace->accesses.count; i++) {
        const Sym *base = sym_base(trace->accesses.items[i]->address);
        if (base && base->kind == SYM_OBJECT && base->ref == var)
            return true;
    }
    return false;
}

const Scratch *kernel_scratch(const Kernel *kernel, const IrVar *var) {
    for (size_t i = 0; i < kernel->scratch.count; i++)
        if (kernel->scratch.items[i].var == var)
            return &kernel->scratch.items[i];
    return NULL;
}

const Copied *kernel_copied(const Kernel *kernel, const IrVar *var) {
    for (size_t i = 0; i < kernel->copied.count; i++)
        if (kernel->copied.items[i].var == var && !kernel->copied.items[i].is_dropped)
            return &kernel->copied.items[i];
    return NULL;
}

void plan_mark(Generator *g, Kernel *kernel, const IrNode *node, Mark mark) {
    map_put(g->arena, &kernel->marks, map_key(node), arena_copy(g->arena, &mark, 1, sizeof mark));
}

/* The kernel's access at `node`, if all that it has there are to one address. */
static const Access *only_access_at(const Kernel *kernel, const IrNode *node) {
    const Access *found = NULL;
    for (size_t i = 0; i < kernel->trace->accesses.count; i++) {
        const Access *access = kernel->trace->accesses.items[i];
        if (access->node == node && found && found->address != access->address)
            return NULL;
        found = access->node == node ? access : found;
    }
    return found;
}

bool access_is_unconditional(const Access *access) {
    for (const Guard *guard = access->site.guard; guard; guard = guard->parent)
        if (!sym_is_constant(guard->condition) && guard->condition->level == 0)
            return false;
    return true;
}

/* The index of the total that the update goes into; or SIZE_MAX, if it must be an atomic. */
static size_t total_for(Generator *g, Kernel *kernel, const Loop *loop, const Trace *whole,
                        const Reduction *reduction) {
    const Access *own = only_access_at(kernel, reduction->update->node);
    if (!own || own->address->level > 0 || !access_is_unconditional(own))
        return SIZE_MAX;
    for (size_t i = loop->accesses.first; i < loop->accesses.end; i++) {
        const Access *access = whole->accesses.items[i];
        if (access->address == reduction->update->address &&
            (access->site.function != kernel->function || !only_access_at(kernel, access->node)))
            return SIZE_MAX;
    }
    Scope scope = {.g = g, .function = kernel->function};
    Speller speller = scope_speller(&scope, kernel->trace);
    if (!spell_pointer(&speller, own->address, own->type))
        return SIZE_MAX;
    for (size_t i = 0; i < kernel->totals.count; i++)
        if (kernel->totals.items[i].address == own->address)
            return i;
    const char *name =
        name_local(g, kernel->totals.count ? TEXT(g, "part%zu", kernel->totals.count + 1) : "part");
    VEC_PUSH(g->arena, &kernel->totals,
             (Total){own->address, type_unqualified(g, own->type), reduction->fold, name});
    return kernel->totals.count - 1;
}

/* The old value is left out of each update by reading it as the identity, so each write needs its own read.
 */
static void mark_update(Generator *g, Kernel *kernel, const Trace *whole, const Loop *loop,
                        const Reduction *reduction) {
    const Access *update = reduction->update, *earlier = NULL;
    const size_t total = total_for(g, kernel, loop, whole, reduction);
    for (size_t i = loop->accesses.first; i < loop->accesses.end; i++) {
        const Access *access = whole->accesses.items[i];
        if (access->address != update->address)
            continue;
        if (total != SIZE_MAX)
            plan_mark(g, kernel, access->node, (Mark){MARK_TOTAL, reduction->fold, total});
        else if (access->is_write)
            plan_mark(g, kernel, access->node, (Mark){MARK_ATOMIC, reduction->fold, 0});
        else if (fold_identity(reduction->fold) && !set_has(&kernel->marks, access->node))
            plan_mark(g, kernel, access->node, (Mark){MARK_IDENTITY, reduction->fold, 0});
        if (total == SIZE_MAX && access->is_write && earlier && earlier->is_write &&
            guard_within(access->site.guard, earlier->site.guard))
            refuse(g, access->site.function, access->site.pos,
                   "'%s' is stored twice from one read, so no atomic can stand for it", reduction->name);
        earlier = access;
    }
}

/* A function may be called on shared memory and on a thread's own, or only to read. One text can't serve
 * both. */
static void check_marks(Generator *g, const Kernel *kernel, const Trace *whole, const Loop *loop,
                        const Map *updated) {
    for (size_t i = loop->accesses.first; i < loop->accesses.end; i++) {
        const Access *access = whole->accesses.items[i];
        const Mark *mark = map_get(&kernel->marks, map_key(access->node));
        const Sym *base = sym_base(access->address);
        const bool is_own = base && base->kind == SYM_OBJECT && base->level >= loop->depth;
        if (mark && (access->node->op == OP_AND && access->node->kind == IR_MEMBER))
            refuse(g, access->site.function, access->site.pos,
                   "threads can't update the bit-field '%s' at once", access->node->name);
        if (mark && access->site.function != kernel->function && set_has(updated, access->node) &&
            !set_has(updated, access->address) && (is_own || mark->kind == MARK_IDENTITY))
            refuse(g, access->site.function, access->site.pos,
                   "'%s' needs an atomic in one call of '%s' and can't have one in another",
                   ir_text(g->arena, access->node), access->site.function->name);
    }
}

void plan_updates(Generator *g, Kernel *kernel, const Region *region, const Loop *loop) {
    const LoopAnswer *answer = deps_answer(region->deps, loop);
    Map updated = {0}; /* addresses, and the nodes that use them */
    for (size_t i = 0; i < answer->reductions.count; i++)
        if (answer->reductions.items[i].update &&
            set_add(g, &updated, answer->reductions.items[i].update->address))
            mark_update(g, kernel, region->trace, loop, &answer->reductions.items[i]);
    for (size_t i = loop->accesses.first; i < loop->accesses.end; i++)
        if (set_has(&updated, region->trace->accesses.items[i]->address))
            set_add(g, &updated, region->trace->accesses.items[i]->node);
    check_marks(g, kernel, region->trace, loop, &updated);
}

static bool bases_have(const Sym *const *bases, size_t count, const Sym *base) {
    while (count && bases[count - 1] != base)
        count--;
    return count > 0;
}

/* What the kernel's own trace has for an array of the whole function's; NULL unless that is one plain
 * variable. */
static const Sym *own_base(const Kernel *kernel, const Trace *whole, const Loop *loop, const Sym *base) {
    const Sym *found = NULL;
    for (size_t i = 0; i < kernel->trace->accesses.count; i++)
        if (base->kind == SYM_OBJECT && base->ref &&
            base_var(sym_base(kernel->trace->accesses.items[i]->address)) == base->ref)
            found = sym_base(kernel->trace->accesses.items[i]->address);
    for (size_t i = loop->accesses.first; i < loop->accesses.end; i++) {
        const Access *own = sym_base(whole->accesses.items[i]->address) == base
                                ? only_access_at(kernel, whole->accesses.items[i]->node)
                                : NULL;
        if (own && found && sym_base(own->address) != found)
            return NULL;
        found = own ? sym_base(own->address) : found;
    }
    return base_var(found) ? found : NULL;
}

static void add_scratch(Generator *g, Kernel *kernel, Scratch scratch) {
    Scratch *known = (Scratch *)kernel_scratch(kernel, scratch.var);
    if (known) {
        known->has_inputs |= scratch.has_inputs;
        known->is_kept |= scratch.is_kept;
    } else if (kernel->scratch.count < MAX_SCRATCH_ARRAYS) {
        VEC_PUSH(g->arena, &kernel->scratch, scratch);
    } else {
        refuse(g, kernel->function, kernel->statement->pos,
               "its threads need more than %d arrays of their own", MAX_SCRATCH_ARRAYS);
    }
}

void plan_scratch(Generator *g, Kernel *kernel, const Region *region, const Loop *loop) {
    const LoopAnswer *answer = deps_answer(region->deps, loop);
    for (size_t i = 0; i < answer->scratch_arrays.count; i++) {
        const Sym *whole = answer->scratch_arrays.items[i],
                  *base = own_base(kernel, region->trace, loop, whole);
        if (!base) {
            refuse(g, loop->site.function, loop->site.pos,
                   "each thread needs its own '%s'; declare that array inside the loop",
                   sym_array_name(g->arena, whole));
            return;
        }
        if (!sym_is_own_object(base))
            add_scratch(g, kernel,
                        (Scratch){.var = base->ref,
                                  .base = base,
                                  .has_inputs = bases_have(answer->scratch_inputs.items,
                                                           answer->scratch_inputs.count, whole),
                                  .is_kept = bases_have(answer->scratch_kept.items,
                                                        answer->scratch_kept.count, whole)});
    }
    for (size_t i = 0; i < kernel->trace->accesses.count && g->target != TARGET_OPENMP; i++) {
        const Sym *base = sym_base(kernel->trace->accesses.items[i]->address);
        const IrVar *var = sym_is_own_object(base) ? base->ref : NULL;
        if (var && type_is_variable(var->type) && !type_is_variable(var->type->target) &&
            walk_mentions(g, kernel->statement, var))
            add_scratch(g, kernel, (Scratch){.var = var, .base = base});
    }
}

static bool can_be_copied(const Kernel *kernel, const Sym *base, int64_t bytes) {
    bool is_certain = base->kind == SYM_OBJECT;
    for (size_t i = 0; i < kernel->trace->accesses.count; i++) {
        const Access *access = kernel->trace->accesses.items[i];
        const Mark *mark = map_get(&kernel->marks, map_key(access->node));
        if (sym_base(access->address) != base || (mark && mark->kind == MARK_TOTAL))
            continue;
        const Sym *offset = sym_sub(&kernel->trace->pool, access->address, base);
        const bool is_fixed = sym_is_constant(offset) && offset->constant >= 0 &&
                              offset->constant + access->type->bytes <= bytes && !access->is_bulk;
        if (access->is_write ||
            (!is_fixed && (base->kind != SYM_OBJECT || access->type->kind == TYPE_POINTER ||
                           access->type->kind == TYPE_RECORD)))
            return false;
        is_certain |= access_is_unconditional(access); /* or else the pointer may be NULL */
    }
    return is_certain;
}

void plan_copies(Generator *g, Kernel *kernel) {
    Map seen = {0};
    int64_t all_bytes = 0;
    for (size_t i = 0; i < kernel->trace->accesses.count; i++) {
        const Sym *base = sym_base(kernel->trace->accesses.items[i]->address);
        const IrVar *var = base_var(base);
        if (!var || sym_is_own_object(base) || !set_add(g, &seen, base) || vars_have(&kernel->assigned, var))
            continue;
        const IrType *type = base->kind == SYM_OBJECT ? var->type : var->type->target;
        if (type && (base->kind == SYM_OBJECT || type->kind == TYPE_RECORD) && type->bytes &&
            type->bytes <= LARGEST_ARGUMENT_BYTES && all_bytes + type->bytes <= ALL_ARGUMENTS_BYTES &&
            !(type->kind == TYPE_ARRAY && ir_type_element(type)->kind == TYPE_POINTER) &&
            can_be_copied(kernel, base, type->bytes)) {
            VEC_PUSH(g->arena, &kernel->copied, (Copied){var, base, false});
            all_bytes += type->kind == TYPE_ARRAY && var->storage >= STORAGE_STATIC ? 0 : type->bytes;
        }
    }
}

bool kernel_needs_memory(const Kernel *kernel, const Access *access) {
    const Sym *base = sym_base(access->address);
    const Mark *mark = map_get(&kernel->marks, map_key(access->node));
    const Scratch *scratch = kernel_scratch(kernel, base_var(base));
    const Copied *copied = kernel_copied(kernel, base_var(base));
    return !sym_is_own_object(base) && !(mark && mark->kind == MARK_TOTAL) &&
           !(copied && copied->base == base) &&
           !(scratch && scratch->base == base && !scratch->has_inputs && !scratch->is_kept);
}
