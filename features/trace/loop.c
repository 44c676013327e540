/* Loops. The body is run once, with a placeholder for each scalar that the loop may change. */
#include "features/trace/tracer.h"

bool node_is_real_loop(const IrNode *node) {
    const IrNode *test = node->kind == IR_LOOP ? node->kids[LOOP_CONDITION] : NULL;
    return node->kind == IR_LOOP && !(node->value && test && test->kind == IR_INT && !test->value);
}

typedef struct {
    Tracer *t;
    Loop *loop;
    Map seen;
} Scan;

static void carry(Scan *scan, const IrVar *var) {
    Tracer *t = scan->t;
    if (map_get(&scan->seen, map_key(var)) || (var != t->frame->result && !state_follows(t, var)))
        return;
    map_put(&t->scratch, &scan->seen, map_key(var), scan);
    Carried *carried = ARENA_NEW(t->arena, Carried);
    Sym shape = {.kind = SYM_HEAD,
                 .ref = carried,
                 .name = var->name,
                 .type = var->type,
                 .own_level = scan->loop->depth};
    *carried = (Carried){.var = var,
                         .loop = scan->loop,
                         .init = state_get(t, &t->state, state_slot(t, var)),
                         .head = sym_atom(t->pool, shape)};
    shape.kind = SYM_EXIT;
    shape.own_level--;
    carried->exit = sym_atom(t->pool, shape);
    tracer_watch(t, &carried->init);
    tracer_watch(t, &carried->next);
    tracer_watch(t, &carried->leaving);
    tracer_watch(t, &carried->formula);
    VEC_PUSH(t->arena, &scan->loop->carried, carried);
}

/* Listing a scalar that turns out not to change does no harm. */
static bool find_changed(const IrNode *node, void *context) {
    Scan *scan = context;
    Tracer *t = scan->t;
    t->steps++;
    if (node->kind == IR_DECLARE)
        map_put(&t->scratch, &scan->seen, map_key(node->var), scan);
    if (node->kind == IR_RETURN && node->kids[0] && t->frame->caller)
        carry(scan, t->frame->result);
    for (size_t i = 0; i < (node->kind == IR_OPAQUE ? node->count : node->kind == IR_ASSIGN); i++)
        if (node->kids[i]->kind == IR_VAR)
            carry(scan, program_var(t->program, node->kids[i]->var));
    for (size_t i = 0; (node->kind == IR_CALL || node->kind == IR_OPAQUE) && i < t->trace->globals.count; i++)
        carry(scan, t->trace->globals.items[i]);
    return true;
}

static void mark_spans(const Trace *trace, Loop *loop, bool ending) {
    Span *const spans[] = {&loop->loops, &loop->accesses, &loop->operations, &loop->effects, &loop->stores};
    const size_t counts[] = {trace->loops.count, trace->accesses.count, trace->operations.count,
                             trace->effects.count, trace->stores.count};
    for (size_t i = 0; i < COUNT_OF(spans); i++)
        *(ending ? &spans[i]->end : &spans[i]->first) = counts[i];
}

static Loop *open_loop(Tracer *t, const IrNode *node) {
    Trace *trace = t->trace;
    Loop *loop = ARENA_NEW(t->arena, Loop);
    *loop = (Loop){.site = tracer_site(t, node),
                   .node = node,
                   .depth = tracer_depth(t) + 1,
                   .index = (int)trace->loops.count};
    VEC_PUSH(t->arena, &trace->loops, loop);
    mark_spans(trace, loop, false);
    VEC_PUSH(t->arena, &trace->stores, (Store){.starts = loop, .loop = loop});
    loop->counter = sym_atom(t->pool, (Sym){.kind = SYM_COUNTER, .ref = loop, .own_level = loop->depth});
    t->loop = loop;
    Scan scan = {t, loop, {0}};
    for (size_t part = LOOP_CONDITION; part < LOOP_KID_COUNT; part++)
        ir_walk(node->kids[part], find_changed, &scan);
    for (size_t i = 0; i < loop->carried.count; i++)
        state_set(t, &t->state, state_slot(t, loop->carried.items[i]->var), loop->carried.items[i]->head);
    return loop;
}

static Guard *add_guard(Tracer *t) {
    Guard *guard = ARENA_NEW(t->arena, Guard);
    *guard = (Guard){t->state.guard, sym_int(t->pool, 1), t->loop, t->state.guard->length + 1};
    tracer_watch(t, &guard->condition);
    t->state.guard = guard;
    return guard;
}

/* The condition of a first statement `if (condition) break;`, which is the loop's test in another spelling.
 */
static const IrNode *leading_exit(const IrNode *node) {
    const IrNode *body = node->kids[LOOP_BODY], *first = body->count && !node->value ? body->kids[0] : NULL;
    const bool exits = first && first->kind == IR_IF && !first->kids[2] && first->kids[1]->count == 1 &&
                       first->kids[1]->kids[0]->kind == IR_BREAK;
    /* It must be harmless to run once the loop's own test has failed. */
    const IrNode *test = node->kids[LOOP_CONDITION];
    return exits && (!test || test->kind == IR_INT || !ir_has_effects(first->kids[0])) ? first->kids[0]
                                                                                       : NULL;
}

static const Sym *run_test(Tracer *t, const IrNode *node) {
    const Sym *test =
        node->kids[LOOP_CONDITION] ? run_condition(t, node->kids[LOOP_CONDITION]) : sym_int(t->pool, 1);
    return leading_exit(node) ? sym_and(t->pool, test, sym_not(t->pool, run_condition(t, leading_exit(node))))
                              : test;
}

static void run_body(Tracer *t, const IrNode *node) {
    Frame *frame = t->frame;
    const IrNode *const outer_break = frame->break_target, *const outer_continue = frame->continue_target;
    const IrNode *body = node->kids[LOOP_BODY];
    const Guard *entry = t->state.guard;
    frame->break_target = node;
    frame->continue_target = body;
    for (size_t i = leading_exit(node) != NULL; i < body->count; i++)
        run_statement(t, body->kids[i]);
    state_resume(t, body);
    frame->break_target = outer_break;
    frame->continue_target = outer_continue;
    if (t->state.guard && node_is_real_loop(node))
        t->state.guard = entry;
}

/* Replaces what `state` knows from inside the loop by values that make sense after it. */
static void leave_loop(Tracer *t, const Loop *loop, State *state) {
    for (size_t i = 0; i < loop->carried.count; i++) {
        Carried *carried = loop->carried.items[i];
        const size_t slot = state_slot(t, carried->var);
        const Sym *values[] = {state_get(t, state, slot), carried->leaving};
        carried->leaving =
            carried->leaving ? sym_unknown(t->pool, carried->var->type, loop->depth, values, 2) : values[0];
        state_set(t, state, slot, carried->exit);
    }
    for (size_t slot = 0; slot < state->count; slot++) {
        const Sym *value = state->values[slot];
        if (value && value->level >= loop->depth)
            state->values[slot] = tracer_unknown(t, t->slot_vars.items[slot]->type, &value, 1);
    }
}

/* Returns the condition under which control goes on from the end of the loop. */
static const Sym *settle_jumps(Tracer *t, Loop *loop, size_t first_parked) {
    const Sym *stays = sym_int(t->pool, 1);
    size_t kept = first_parked;
    for (size_t i = first_parked; i < t->parked.count; i++) {
        Parked parked = t->parked.items[i];
        VEC_PUSH(t->arena, &loop->exits, parked.state.guard);
        leave_loop(t, loop, &parked.state);
        if (parked.target == loop->node)
            continue;
        const Sym *jumps =
            sym_eq(t->pool, tracer_unknown(t, NULL, &parked.state.guard->condition, 1), sym_int(t->pool, 0));
        parked.state.guard = loop->site.guard;
        state_assume(t, &parked.state, jumps);
        t->parked.items[kept++] = parked;
        stays = sym_and(t->pool, stays, sym_not(t->pool, jumps));
    }
    t->parked.count = kept;
    return stays;
}

/* A scalar that follows a formula has that formula's value at the last test. */
static void apply_final_values(Tracer *t, const Loop *loop, const Sym *const *at_test) {
    SymPool *pool = t->pool;
    const Sym *last = !loop->has_exact_trips ? NULL
                      : loop->node->value    ? sym_offset(pool, loop->trips, -1)
                                             : sym_max(pool, loop->trips, sym_int(pool, 0));
    for (size_t i = 0; i < loop->carried.count; i++) {
        const Carried *carried = loop->carried.items[i];
        const size_t slot = state_slot(t, carried->var);
        if (carried->formula == carried->init && carried->next == carried->init &&
            at_test[i] == carried->init && !loop->early_exit)
            state_set(t, &t->state, slot, carried->init);
        else if (last && at_test[i]->data_level < loop->depth)
            state_set(t, &t->state, slot, sym_substitute(pool, at_test[i], loop->counter, last));
    }
}

static void run_once(Tracer *t, const IrNode *node) {
    const Guard *entry = t->state.guard;
    const size_t parked = t->parked.count;
    run_body(t, node);
    state_resume(t, node);
    if (t->state.guard && entry && t->parked.count == parked)
        t->state.guard = entry;
}

void run_loop(Tracer *t, const IrNode *node) {
    if (!node_is_real_loop(node)) {
        run_once(t, node);
        return;
    }
    run_statement(t, node->kids[LOOP_INIT]);
    if (!t->state.guard) /* only a jump leads in */
        t->state.guard = t->loop ? t->loop->body : t->frame->entry;
    if (tracer_depth(t) >= TRACE_MAX_LOOP_DEPTH) {
        t->trace->refusal =
            arena_printf(t->arena, "its function nests loops more than %d deep", TRACE_MAX_LOOP_DEPTH);
        return;
    }
    const size_t first_cell = t->cells.count, first_parked = t->parked.count;
    Loop *const parent = t->loop, *const loop = open_loop(t, node);
    Guard *body = add_guard(t);
    loop->body = body;
    State at_test = {0};
    if (node->value)
        run_body(t, node);
    const Sym *test = t->state.guard ? run_test(t, node) : sym_int(t->pool, 0);
    at_test = state_copy(t, &t->state);
    if (!node->value) {
        loop->body_order = t->order;
        run_body(t, node);
        run_statement(t, node->kids[LOOP_STEP]);
    }
    mark_spans(t->trace, loop, true);
    loop->early_exit = t->parked.count > first_parked ? t->parked.items[first_parked].jump : NULL;
    body->condition = test;
    const Sym **final_values = ARENA_ARRAY(&t->scratch, const Sym *, loop->carried.count);
    for (size_t i = 0; i < loop->carried.count; i++) {
        const size_t slot = state_slot(t, loop->carried.items[i]->var);
        loop->carried.items[i]->next = state_get(t, &t->state, slot);
        final_values[i] = state_get(t, &at_test, slot);
        tracer_watch(t, &final_values[i]);
    }
    t->loop = parent;
    const Sym *stays = settle_jumps(t, loop, first_parked);
    t->state = at_test;
    leave_loop(t, loop, &t->state);
    for (size_t i = 0; i < loop->carried.count; i++)
        memory_escape_later_values(t, loop->carried.items[i]);
    induction_solve(t, loop, first_cell, &body->condition);
    t->state.guard = loop->site.guard;
    apply_final_values(t, loop, final_values);
    state_assume(t, &t->state, stays);
    if (!parent)
        t->cells.count = 0;
}
