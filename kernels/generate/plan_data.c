/* A region's data: which arrays live on the GPU, and how the host code between kernels gets at those. */
#include "features/trace/library.h"
#include "kernels/generate/plan.h"

#include <string.h>

typedef struct {
    Generator *g;
    RegionPlan *plan;
    Map on_device, written_on_device; /* nodes */
    Map declared;                     /* the temporaries whose declarations were found */

} Planner;

static bool has_node_in(const ArrayPlan *array, const Map *nodes, bool only_writes) {
    for (size_t i = 0; i < array->extent->accesses.count; i++) {
        const Access *access = array->extent->accesses.items[i];
        if ((access->is_write || !only_writes) && set_has(nodes, access->node))
            return true;
    }
    return false;
}

static bool touches(const ArrayPlan *array, const IrNode *node) {
    for (size_t i = 0; i < array->extent->accesses.count; i++)
        if (array->extent->accesses.items[i]->node == node)
            return true;
    return false;
}

typedef enum { ANYWHERE, BEFOREHAND, RESIDENT, DEVICE_WRITTEN } Whereabouts;

static bool is_at(const Planner *p, const IrNode *node, Whereabouts where) {
    for (size_t i = 0; i < p->plan->extents.arrays.count; i++) {
        const ArrayPlan *array = &p->plan->arrays[i];
        const bool is_so[] = {[ANYWHERE] = true,
                              [BEFOREHAND] = !array->is_temporary,
                              [RESIDENT] = array->is_resident,
                              [DEVICE_WRITTEN] = array->is_device_written};
        if (is_so[where] && touches(array, node))
            return true;
    }
    return false;
}

/* An argument is taken from the host's memory, which won't do once the GPU has written there. A small array
   is an argument only if the region declares it, since it can't be uploaded beforehand then. */
static bool drop_stale_copies(const Planner *p, Kernel *kernel) {
    bool has_dropped = false;
    for (size_t i = 0; i < kernel->trace->accesses.count; i++) {
        const Access *access = kernel->trace->accesses.items[i];
        Copied *copied = (Copied *)kernel_copied(kernel, base_var(sym_base(access->address)));
        if (copied && copied->base == sym_base(access->address) &&
            (is_at(p, access->node, DEVICE_WRITTEN) ||
             (copied->var->type->kind == TYPE_ARRAY && is_at(p, access->node, BEFOREHAND))))
            has_dropped = copied->is_dropped = true;
    }
    return has_dropped;
}

static void find_residents(Planner *p) {
    const RegionPlan *plan = p->plan;
    for (bool has_changed = true; has_changed;) {
        for (size_t k = 0; k < plan->kernels.count; k++)
            for (size_t i = 0; i < plan->kernels.items[k]->trace->accesses.count; i++) {
                const Access *access = plan->kernels.items[k]->trace->accesses.items[i];
                if (kernel_needs_memory(plan->kernels.items[k], access))
                    set_add(p->g, &p->on_device, access->node);
                if (access->is_write && !sym_is_own_object(sym_base(access->address)))
                    set_add(p->g, &p->written_on_device, access->node);
            }
        for (size_t i = 0; i < plan->extents.arrays.count; i++) {
            ArrayPlan *array = &plan->arrays[i];
            array->is_resident = has_node_in(array, &p->on_device, false);
            array->is_device_written = array->is_resident && has_node_in(array, &p->written_on_device, true);
        }
        for (ArrayPlan *a = plan->arrays; plan->may_share && a < plan->arrays + plan->extents.arrays.count;
             a++)
            for (const ArrayPlan *b = plan->arrays; b < plan->arrays + plan->extents.arrays.count; b++)
                if (b->is_resident && plan_is_one_array(plan, a, b)) {
                    a->is_resident = true;
                    a->is_device_written |=
                        b->is_device_written || has_node_in(a, &p->written_on_device, true);
                }
        has_changed = false;
        for (size_t k = 0; k < plan->kernels.count; k++)
            has_changed |= drop_stale_copies(p, plan->kernels.items[k]);
    }
}

typedef struct {
    const Planner *p;
    bool is_plain, writes;
} StoreScan;

static bool scan_store(const IrNode *node, void *context) {
    StoreScan *scan = context;
    if (node->kind == IR_ASSIGN) {
        scan->writes = true;
        scan->is_plain &= is_at(scan->p, node->kids[0], RESIDENT) && node->type->kind != TYPE_POINTER;
    } else if (node->kind == IR_CALL) {
        const char *name = ir_callee_name(node);
        scan->is_plain &= name && node->kids[0]->detail->header &&
                          library_find(name).effect == LIBRARY_PURE && node->type->kind == TYPE_FLOAT;

    } else {
        scan->is_plain &=
            node->kind != IR_OPAQUE && node->kind != IR_STRING &&
            (node->kind < IR_LIST || node->kind == IR_IF || (node->kind == IR_BLOCK && !node->type));
    }
    return scan->is_plain;
}

/* A statement that only stores to the GPU's arrays is better run there, by one thread: the host needn't wait.
 */
static bool only_stores(const Planner *p, const IrNode *statement) {
    StoreScan scan = {p, true, false};
    ir_walk(statement, scan_store, &scan);
    return scan.is_plain && scan.writes;
}

typedef struct {
    Planner *p;
    const IrFunction *function;
    Map *visited;
    bool moves_stores;
} HostWalk;

static void move_stores(const HostWalk *walk, const IrNode *block) {
    Generator *g = walk->p->g;
    for (size_t first = 0, end = 0; first < block->count; first = end + 1) {
        for (end = first; end < block->count && !set_has(&g->host_marks, block->kids[end]) &&
                          only_stores(walk->p, block->kids[end]);)
            end++;
        if (end == first)
            continue;
        const IrNode run = {.kind = IR_BLOCK,
                            .pos = block->kids[first]->pos,
                            .count = end - first,
                            .kids = block->kids + first};
        for (size_t i = first; i < end; i++)
            plan_mark_host(g, block->kids[i], HOST_KERNEL);
        plan_serial_kernel(g, walk->p->plan, walk->function, block->kids[first],
                           arena_copy(g->arena, &run, 1, sizeof run));
    }
}

static void plan_bulk_call(Planner *p, const IrFunction *function, const IrNode *call, bool copies) {
    if (!is_at(p, call->kids[1], RESIDENT) && !(copies && is_at(p, call->kids[2], DEVICE_WRITTEN)))
        return;
    for (size_t i = 1; i <= 1U + copies; i++) {
        if (!is_at(p, call->kids[i], ANYWHERE))
            refuse(p->g, function, call->pos,
                   "it copies between the GPU's data and '%s'; declare that before the loops",
                   ir_text(p->g->arena, call->kids[i]));
        set_add(p->g, &p->on_device, call->kids[i]);
    }
    set_add(p->g, &p->written_on_device, call->kids[1]);
    plan_mark_host(p->g, call->kids[1], HOST_BULK);
    find_residents(p);
}

static bool points_to_data(const IrNode *argument) {
    argument = without_casts(argument);
    const IrType *target = argument->type->target;
    return target && argument->kind != IR_STRING && target->kind != TYPE_FUNCTION &&
           !(target->record && target->record->header);
}

/* Whether the GPU needs that variable of the region's own or, for NULL, memory that the region allocates. */
static bool has_temporary(const Planner *p, const IrVar *var) {
    for (size_t i = 0; i < p->plan->extents.arrays.count; i++)
        if (p->plan->arrays[i].is_temporary && p->plan->arrays[i].is_resident &&
            p->plan->arrays[i].extent->base->ref == var)
            return true;
    return false;
}

static void plan_library_call(Planner *p, const IrFunction *function, const IrNode *call,
                              LibraryEffect effect) {
    if ((effect == LIBRARY_FILL || effect == LIBRARY_COPY) && call->count == 4) {
        plan_bulk_call(p, function, call, effect == LIBRARY_COPY);
        return;
    }
    if (effect == LIBRARY_RELEASE || (effect == LIBRARY_ALLOCATE && has_temporary(p, NULL))) {
        plan_mark_host(p->g, call, HOST_TEMPORARY);
        return;
    }
    for (size_t i = 1; i < call->count && effect != LIBRARY_EXIT; i++) {
        if (!points_to_data(call->kids[i]))
            continue;
        if (effect == LIBRARY_OUTPUT) {
            plan_mark_host(p->g, call->kids[i], HOST_SHOWN);
            p->plan->shows_arrays = true;
        } else if (is_at(p, call->kids[i], RESIDENT)) {
            refuse(p->g, function, call->pos,
                   "it calls '%s' on '%s' between kernels, while the data is on the GPU",
                   ir_callee_name(call), ir_text(p->g->arena, call->kids[i]));
        }
    }
}

static bool walk_host(const IrNode *node, void *context) {
    const HostWalk *walk = context;
    Planner *p = walk->p;
    const HostMark *mark = map_get(&p->g->host_marks, map_key(node));
    if (mark && *mark == HOST_KERNEL) {
        Kernel *kernel = map_get(&p->g->kernels, map_key(node));
        if (kernel && !kernel->levels.count)
            plan_serial_kernel(p->g, p->plan, walk->function, node,
                               node); /* it may be another region's too */
        if (kernel && kernel->levels.count && kernel->levels.items[0].runs_init)
            ir_walk(kernel->levels.items[0].init, walk_host, context);
        return false;
    }
    if (node->kind == IR_DECLARE && has_temporary(p, node->var)) {
        plan_mark_host(p->g, node, HOST_TEMPORARY);
        set_add(p->g, &p->declared, node->var);
    }
    const char *name = node->kind == IR_CALL       ? ir_callee_name(node)
                       : node->kind == IR_FUNCTION ? node->name
                                                   : NULL;
    const IrFunction *callee = name ? program_function(p->g->program, walk->function->unit, name) : NULL;
    if (callee && set_add(p->g, walk->visited, callee))
        ir_walk(callee->body, walk_host, &(HostWalk){p, callee, walk->visited, walk->moves_stores});
    if (name && !callee && node->kind == IR_CALL)
        plan_library_call(p, walk->function, node, library_find(name).effect);
    if (node->kind == IR_BLOCK && !node->type && walk->moves_stores &&
        walk_reaches(p->g, walk->function, node, &p->g->kernels))
        move_stores(walk, node);
    return true;
}

static void mark_elements(const Planner *p, const ArrayPlan *array) {
    for (size_t i = 0; array->is_resident && i < array->extent->accesses.count; i++) {
        const Access *access = array->extent->accesses.items[i];
        const IrKind kind = access->node->kind;
        /* The host's pointers are the right ones for the host, and an initialiser runs before the upload. */
        const bool is_element = !access->is_bulk && access->type->kind != TYPE_POINTER &&
                                (kind == IR_VAR || kind == IR_INDEX || kind == IR_MEMBER || kind == IR_DEREF);
        if (is_element && (access->is_write || array->is_device_written))
            plan_mark_host(p->g, access->node, HOST_ELEMENT);
        if (access->is_write && access->type->kind == TYPE_POINTER)
            refuse(p->g, access->site.function, access->site.pos,
                   "it stores a pointer in '%s', which would mean another place on the GPU; store an index",
                   array->extent->name);
    }
}

const ArrayPlan *plan_container(const RegionPlan *plan, const ArrayPlan *array) {
    const Sym *base = array->extent->base;
    for (size_t i = 0; base->kind == SYM_LOAD && i < plan->extents.arrays.count; i++)
        if (plan->arrays[i].is_resident && plan->arrays[i].extent->base == sym_base(base->args[0]))
            return &plan->arrays[i];
    return NULL;
}

static bool is_changed_on_device(const Planner *p, const Access *read) {
    for (const ArrayPlan *array = p->plan->arrays; array < p->plan->arrays + p->plan->extents.arrays.count;
         array++)
        for (size_t i = 0;
             array->is_device_written && touches(array, read->node) && i < array->extent->accesses.count;
             i++) {
            const Access *write = array->extent->accesses.items[i];
            if (write->is_write && set_has(&p->written_on_device, write->node) &&
                !trace_kinds_differ(p->plan->trace, write, read))
                return true;
        }
    return false;
}

/* The host counts a kernel's iterations from its own memory. */
static void check_counts(const Planner *p, const Kernel *kernel) {
    for (size_t k = 0; k < kernel->levels.count; k++) {
        const Loop *loop = trace_loop_at(kernel->trace, kernel->levels.items[k].node);
        for (size_t i = 0; i < kernel->trace->accesses.count; i++) {
            const Access *access = kernel->trace->accesses.items[i];
            bool is_used = !access->is_write && access->value->kind == SYM_LOAD &&
                           sym_contains(loop->trips, access->value);
            for (size_t t = 0; !k && !access->is_write && t < kernel->totals.count; t++)
                is_used |= access->value->kind == SYM_LOAD &&
                           sym_contains(kernel->totals.items[t].address, access->value);
            if (is_used && is_changed_on_device(p, access))
                refuse(p->g, access->site.function, access->site.pos,
                       "the launch depends on '%s', which is computed on the GPU; read it into a variable "
                       "before the loop",
                       ir_text(p->g->arena, access->node));
        }
    }
}

static bool is_local_to_threads(const RegionPlan *plan, const Sym *base) {
    for (size_t k = 0; k < plan->kernels.count; k++)
        for (size_t i = 0; i < plan->kernels.items[k]->trace->accesses.count; i++) {
            const Sym *own = sym_base(plan->kernels.items[k]->trace->accesses.items[i]->address);
            if (sym_is_own_object(own) && own->ref == base->ref)
                return true;
        }
    return false;
}

/* What host code in the region declares or allocates has no extent, since it can't be copied beforehand. */
static void add_temporaries(Generator *g, RegionPlan *plan) {
    Map places = {0}; /* by variable; all allocations share one */
    for (size_t i = 0; i < plan->trace->accesses.count; i++) {
        const Access *access = plan->trace->accesses.items[i];
        const Sym *base = sym_base(access->address);
        if (!sym_is_own_object(base))
            continue;
        const size_t *place = map_get(&places, map_key(base->ref));
        if (!place && is_local_to_threads(plan, base))
            continue;
        if (!place) {
            place = arena_copy(g->arena, &plan->extents.arrays.count, 1, sizeof *place);
            map_put(g->arena, &places, map_key(base->ref), (void *)place);
            VEC_PUSH(g->arena, &plan->extents.arrays,
                     (Extent){.name = sym_array_name(g->arena, base), .base = base});
        }
        VEC_PUSH(g->arena, &plan->extents.arrays.items[*place].accesses, access);
    }
}

static void check_region(const Planner *p) {
    const RegionPlan *plan = p->plan;
    for (size_t k = 0; k < plan->kernels.count; k++)
        check_counts(p, plan->kernels.items[k]);
    for (const ArrayPlan *array = plan->arrays; array < plan->arrays + plan->extents.arrays.count; array++) {
        const IrVar *var = array->extent->base->ref;
        if (array->is_temporary && array->is_resident && var && !set_has(&p->declared, var))
            refuse(p->g, plan->trace->function, plan->first->pos,
                   "kernels write the parameter '%s' through a pointer; copy it to a local", var->name);
    }
}

static bool is_needed_after(const Region *region, const Sym *base) {
    for (size_t i = region->accesses.first; base->kind == SYM_OBJECT && i < region->accesses.end; i++) {
        const Sym *whole = sym_base(region->trace->accesses.items[i]->address);
        if (whole && whole->kind == SYM_OBJECT && whole->ref == base->ref)
            return region_leaves_result_in(region, whole) ||
                   map_get(&region->trace->escaped, (uint64_t)whole->id) || region->trace->has_irregular_jump;
    }
    return true;
}

static bool find_extents(Generator *g, RegionPlan *plan) {
    for (size_t i = 0; i < plan->trace->effects.count; i++) {
        const Effect *effect = plan->trace->effects.items[i];
        if (effect->kind != EFFECT_ERROR_EXIT && (effect->kind < EFFECT_IO || effect->kind > EFFECT_VOLATILE))
            refuse(g, effect->site.function, effect->site.pos, "while its data is on the GPU, it %s",
                   effect->what);
    }
    Scope scope = {.g = g, .function = g->subject->function};
    Speller speller = scope_speller(&scope, plan->trace);
    if (!g->has_failed && !extents_find(&speller, g->lengths, &plan->extents, g->diag))
        g->has_failed = true;
    return !g->has_failed;
}

void plan_data(Generator *g, RegionPlan *plan) {
    if (!find_extents(g, plan))
        return;
    Planner p = {.g = g, .plan = plan};
    const size_t lasting_count = plan->extents.arrays.count;
    add_temporaries(g, plan);
    plan->arrays = ARENA_ARRAY(g->arena, ArrayPlan, plan->extents.arrays.count);
    for (size_t i = 0; i < plan->extents.arrays.count; i++)
        plan->arrays[i] =
            (ArrayPlan){.extent = &plan->extents.arrays.items[i],
                        .is_temporary = i >= lasting_count,
                        .is_needed_after = plan->extents.arrays.items[i].levels > 1 ||
                                           is_needed_after(plan->region, plan->extents.arrays.items[i].base)};
    /* Each pass may bring more arrays to the GPU, and the last must see them all. */
    for (size_t pass = 0, marks = SIZE_MAX; pass < 2 || marks != g->host_marks.count; pass++) {
        marks = g->host_marks.count;
        find_residents(&p);
        ir_walk(plan->statements, walk_host, &(HostWalk){&p, g->subject->function, &(Map){0}, pass == 0});
    }
    for (size_t i = 0; i < plan->extents.arrays.count; i++)
        mark_elements(&p, &plan->arrays[i]);
    check_region(&p);
    plan->is_elementwise = plan_is_elementwise(plan);
}
