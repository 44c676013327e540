/* One kernel: its grid, and the scalars that its threads own or send back. */
#include "kernels/generate/plan.h"

enum { MAX_RESULTS = 30 };

const Result *kernel_result(const Kernel *kernel, const IrVar *var) {
    for (size_t i = 0; i < kernel->results.count; i++)
        if (kernel->results.items[i].var == var)
            return &kernel->results.items[i];
    return NULL;
}

bool kernel_has_result(const Kernel *kernel, Fold fold) {
    for (size_t i = 0; i < kernel->results.count; i++)
        if (kernel->results.items[i].fold == fold)
            return true;
    return false;
}

bool kernel_needs_last(const Kernel *kernel) {
    bool keeps_scratch = false;
    for (size_t i = 0; i < kernel->scratch.count; i++)
        keeps_scratch |= kernel->scratch.items[i].is_kept;
    return kernel->levels.count && (keeps_scratch || kernel_has_result(kernel, FOLD_SET));
}

bool kernel_reduces(const Kernel *kernel) {
    for (size_t i = 0; i < kernel->results.count; i++)
        if (kernel->results.items[i].fold >= FOLD_SUM && kernel->results.items[i].fold != FOLD_FLAG)
            return true;
    return kernel->totals.count > 0;
}

const Loop *trace_loop_at(const Trace *trace, const IrNode *node) {
    for (size_t i = 0; i < trace->loops.count; i++)
        if (trace->loops.items[i]->node->kids[LOOP_BODY] == node->kids[LOOP_BODY])
            return trace->loops.items[i];
    return NULL;
}

static const Carried *carried_of(const Loop *loop, const IrVar *var) {
    for (size_t i = 0; i < loop->carried.count; i++)
        if (loop->carried.items[i]->var == var)
            return loop->carried.items[i];
    return NULL;
}

/* Whether the clause does nothing but start scalars that have a formula, which then speaks for it. */
static bool only_starts_steps(Generator *g, const Level *level, const IrNode *clause) {
    if (clause->kind == IR_BLOCK || (clause->kind == IR_BINARY && clause->op == OP_COMMA)) {
        bool answer = true;
        for (size_t i = 0; i < clause->count; i++)
            answer &= only_starts_steps(g, level, clause->kids[i]);
        return answer;
    }
    const bool assigns = clause->kind == IR_ASSIGN && clause->kids[0]->kind == IR_VAR;
    const IrVar *var = assigns                      ? var_resolved(g, clause->kids[0]->var)
                       : clause->kind == IR_DECLARE ? clause->var
                                                    : NULL;
    const Carried *carried = var ? carried_of(level->loop, var) : NULL;
    return carried && carried_steps(carried) && !vars_have(&level->lasting, var) && clause->kids[assigns] &&
           !ir_has_effects(clause->kids[assigns]) && carried->init->level == 0;
}

static bool is_spelled(Generator *g, const Level *level) {
    Scope scope = {.g = g, .function = level->function};
    Speller speller = scope_speller(&scope, level->trace);
    map_put(g->arena, &speller.names, (uint64_t)level->loop->counter->id, (void *)"index");
    bool answer = level->loop->has_exact_trips && spell_integer(&speller, level->loop->trips);
    for (size_t i = 0; answer && i < level->loop->carried.count; i++)
        if (level_sets(g, level, level->loop->carried.items[i]))
            answer = level_formula(&speller, level->loop->carried.items[i]) != NULL;
    return answer;
}

static void trace_level(Generator *g, Level *level) {
    level->trace =
        trace_on_behalf_of(g->arena, g->program, g->subject->function, level->function, level->node);
    level->loop = trace_loop_at(level->trace, level->node);
}

/* Returns why a thread can't find its iteration, or NULL. */
static const char *plan_level(Generator *g, const Kernel *kernel, const Loop *whole, Level *level) {
    const IrNode *node = whole->node, *init = node->kids[LOOP_INIT];
    *level = (Level){.node = node, .init = init, .function = whole->site.function};
    const Vars assigned = walk_assigned(g, node);
    for (size_t i = 0; i < assigned.count; i++) {
        const Result *result = kernel_result(kernel, assigned.items[i]);
        if ((!result || result->fold == FOLD_SET) && live_after(g, level->function, node, assigned.items[i]))
            VEC_PUSH(g->arena, &level->lasting, assigned.items[i]);
    }
    trace_level(g, level);
    if (level->loop && init && !(only_starts_steps(g, level, init) && is_spelled(g, level))) {
        IrNode *rest = arena_copy(g->arena, node, 1, sizeof *node);
        rest->kids = arena_copy(g->arena, node->kids, node->count, sizeof *node->kids);
        rest->kids[LOOP_INIT] = NULL;
        level->node = rest;
        level->runs_init = true;
        trace_level(g, level);
    }
    if (!level->loop || !is_spelled(g, level))
        return "its iterations can't be counted beforehand; write it as for (i = first; i < end; i += step), "
               "with integers";
    if (level->lasting.count && node->kids[LOOP_CONDITION] && ir_has_effects(node->kids[LOOP_CONDITION]))
        return TEXT(g, "its test has side effects, and '%s' is used after it", level->lasting.items[0]->name);
    for (size_t i = 0; i < whole->carried.count; i++) {
        const Carried *known = whole->carried.items[i], *own = carried_of(level->loop, known->var);
        if (carried_steps(known) && !(own && own->formula) &&
            live_before(g, node->kids[LOOP_BODY], known->var))
            return TEXT(g, "'%s' can't be computed from the iteration's number", known->var->name);
    }
    return NULL;
}

static void add_reductions(Generator *g, Kernel *kernel, const LoopAnswer *answer, IrPos pos) {
    for (size_t i = 0; i < answer->reductions.count; i++) {
        const Reduction *reduction = &answer->reductions.items[i];
        if (!reduction->scalar)
            continue;
        if (reduction->fold == FOLD_POSITION && !reduction->keeps_first)
            refuse(g, kernel->function, pos,
                   "'%s' goes with the last of equal extremes; compare with < or >, to keep the first",
                   reduction->name);
        VEC_PUSH(g->arena, &kernel->results,
                 (Result){reduction->scalar->var, reduction->extreme ? reduction->extreme->var : NULL,
                          reduction->fold});
    }
    for (size_t i = 0; i < kernel->results.count; i++) { /* an extreme may be wanted only for its position */
        const IrVar *extreme = kernel->results.items[i].extreme;
        if (extreme && !kernel_result(kernel, extreme))
            refuse(g, kernel->function, pos, "the extreme that '%s' goes with isn't a plain reduction",
                   kernel->results.items[i].var->name);
    }
}

static void add_last_values(Generator *g, Kernel *kernel, const IrNode *last_statement) {
    const IrPos pos = kernel->statement->pos;
    for (size_t i = 0; i < kernel->assigned.count; i++) {
        const IrVar *var = kernel->assigned.items[i];
        if (!kernel_result(kernel, var) && !trace_holds_object(kernel->trace, var) &&
            live_after(g, kernel->function, last_statement, var))
            VEC_PUSH(g->arena, &kernel->results, (Result){.var = var, .fold = FOLD_SET});
    }
    for (size_t i = 0; i < kernel->results.count; i++) {
        const IrVar *var = kernel->results.items[i].var;
        if (var->type->kind == TYPE_POINTER || trace_holds_object(kernel->trace, var))
            refuse(g, kernel->function, pos,
                   var->type->kind == TYPE_POINTER
                       ? "the pointer '%s' is used after this loop moves it; use an index"
                       : "this loop sets the global '%s'; make it a local",
                   var->name);
    }
    if (kernel->results.count + kernel->totals.count > MAX_RESULTS)
        refuse(g, kernel->function, pos, "this loop has more than %d results", MAX_RESULTS);
}

static void check_effects(Generator *g, const Kernel *kernel) {
    const Trace *trace = kernel->trace;
    if (trace->refusal)
        refuse(g, kernel->function, kernel->statement->pos, "%s", trace->refusal);
    for (size_t i = 0; i < trace->effects.count; i++) {
        const Effect *effect = trace->effects.items[i];
        if (effect->kind != EFFECT_ERROR_EXIT)
            refuse(g, effect->site.function, effect->site.pos, "a GPU thread can't run this: it %s",
                   effect->what);
    }
}

static Kernel *new_kernel(Generator *g, RegionPlan *plan, const IrFunction *function, const IrNode *first) {
    Kernel *kernel = ARENA_NEW(g->arena, Kernel);
    *kernel = (Kernel){.function = function, .has_distinct_arrays = !plan->may_share};
    g->kernel_count++;
    map_put(g->arena, &g->kernels, map_key(first), kernel);
    plan_mark_host(g, first, HOST_KERNEL);
    return kernel;
}

static void add_to_region(Generator *g, RegionPlan *plan, Kernel *kernel) {
    for (size_t i = 0; i < plan->kernels.count; i++)
        if (plan->kernels.items[i] == kernel)
            return;
    VEC_PUSH(g->arena, &plan->kernels, kernel);
}

static void note_assigned(Generator *g, Kernel *kernel) {
    kernel->assigned = walk_assigned(g, kernel->statement);
    for (size_t i = 0; i < kernel->trace->globals.count; i++) { /* its callees may set them */
        const IrVar *global = kernel->trace->globals.items[i];
        const Carried *carried =
            kernel->trace->loops.count ? carried_of(kernel->trace->loops.items[0], global) : NULL;
        if (carried && carried->formula != carried->init && !vars_have(&kernel->assigned, global))
            VEC_PUSH(g->arena, &kernel->assigned, global);
    }
}

Kernel *plan_serial_kernel(Generator *g, RegionPlan *plan, const IrFunction *function, const IrNode *first,
                           const IrNode *statements) {
    Kernel *kernel = map_get(&g->kernels, map_key(first));
    if (kernel && kernel->levels.count)
        refuse(g, function, first->pos, "this loop is parallel in one call of '%s' and not in another",
               function->name);
    if (!kernel) {
        kernel = new_kernel(g, plan, function, first);
        kernel->statement = statements;
        kernel->trace = trace_on_behalf_of(g->arena, g->program, g->subject->function, function, statements);
        kernel->has_distinct_arrays = false;
        if (walk_holds_kind(statements, IR_RETURN) || walk_holds_kind(statements, IR_GOTO))
            refuse(g, function, first->pos,
                   "this serial loop must run on the GPU, where its data is, but it jumps out");
        check_effects(g, kernel);
        note_assigned(g, kernel);
        add_last_values(g, kernel, first);
        plan_copies(g, kernel);
    }
    add_to_region(g, plan, kernel);
    return kernel;
}

static const Loop *grid_child(const Region *region, const Loop *loop) {
    const Loop *child = loop_next_child(region->trace, loop, NULL);
    return child && region_role(region, child) == ROLE_GRID ? child : NULL;
}

static const char *why_not_in_grid(Generator *g, Kernel *kernel, const Loop *loop, Level *level) {
    const char *reason = plan_level(g, kernel, loop, level);
    if (reason)
        return reason;
    if (level->function != kernel->function &&
        (kernel_needs_last(kernel) || kernel->scratch.count || kernel_has_result(kernel, FOLD_POSITION) ||
         kernel->levels.count >= 3))
        return "it is in a function that the kernel calls";
    Scope scope = {.g = g, .function = kernel->function};
    return level_bound(&scope, kernel, level, &(Texts){0}) ? NULL
                                                           : "its largest count can't be found beforehand";
}

static void assign_axes(Kernel *kernel, size_t x) {
    bool has_y = false;
    for (size_t i = kernel->levels.count; i-- > 0; has_y |= i != x)
        kernel->levels.items[i].axis = i == x ? AXIS_X : has_y ? AXIS_Z : AXIS_Y;
}

static void add_inner_levels(Generator *g, Kernel *kernel, const Region *region, const Loop *outer,
                             const Map *thread_x) {
    size_t x = set_has(thread_x, outer) ? 0 : SIZE_MAX;
    for (const Loop *loop = outer; g->target != TARGET_OPENMP && (loop = grid_child(region, loop));) {
        Level level;
        const char *reason = why_not_in_grid(g, kernel, loop, &level);
        if (reason) {
            texts_add(g->arena, &g->port->notes,
                      TEXT(g, "the loop at line %d stays serial in each thread, unlike in the advice: %s",
                           loop->site.pos.line, reason));
            break;
        }
        x = set_has(thread_x, loop) ? kernel->levels.count : x;
        plan_mark(g, kernel, loop->node, (Mark){.kind = MARK_LEVEL, .index = kernel->levels.count});
        VEC_PUSH(g->arena, &kernel->levels, level);
    }
    assign_axes(kernel, x == SIZE_MAX ? kernel->levels.count - 1 : x);
}

static bool is_same_grid(const Kernel *kernel, const Region *region, const Loop *loop) {
    for (size_t i = 0; i < kernel->levels.count; i++, loop = grid_child(region, loop))
        if (!loop || loop->node->kids[LOOP_BODY] != kernel->levels.items[i].node->kids[LOOP_BODY])
            return false;
    return kernel->levels.count > 0;
}

void plan_kernel(Generator *g, RegionPlan *plan, const Loop *loop, const Map *thread_x) {
    const Region *region = plan->region;
    const IrFunction *function = loop->site.function;
    Kernel *kernel = map_get(&g->kernels, map_key(loop->node));
    const bool is_new = !kernel;
    if (kernel && !is_same_grid(kernel, region, loop))
        refuse(g, function, loop->site.pos, "this nest is parallel in one call of '%s' and not in another",
               function->name);
    if (is_new) {
        kernel = new_kernel(g, plan, function, loop->node);
        add_reductions(g, kernel, deps_answer(region->deps, loop), loop->site.pos);
        Level level;
        const char *reason = plan_level(g, kernel, loop, &level);
        if (reason)
            refuse(g, function, loop->site.pos, "%s", reason);
        VEC_PUSH(g->arena, &kernel->levels, level);
        kernel->statement = level.node;
        kernel->trace = level.trace;
    }
    if (g->has_failed)
        return;
    kernel->has_distinct_arrays &=
        !plan->may_share && !plan_sees_one_array_twice(g, region->trace, loop->accesses, kernel->trace);
    for (const Loop *grid = loop; grid; grid = g->target == TARGET_OPENMP ? NULL : grid_child(region, grid)) {
        plan_updates(g, kernel, region, grid);
        plan_scratch(g, kernel, region, grid);
    }
    if (is_new) {
        check_effects(g, kernel);
        note_assigned(g, kernel);
        add_last_values(g, kernel, loop->node);
        add_inner_levels(g, kernel, region, loop, thread_x);
        plan_copies(g, kernel);
    }
    add_to_region(g, plan, kernel);
}
