/* The values of scalars along paths, and the records that the run leaves. */
#include "features/trace/tracer.h"

#include <string.h>

bool loop_within(const Loop *inner, const Loop *outer) {
    while (inner && outer && inner->depth > outer->depth)
        inner = inner->site.loop;
    return !outer || inner == outer;
}

const Loop *loop_common(const Loop *a, const Loop *b) {
    while (a && !loop_within(b, a))
        a = a->site.loop;
    return a;
}

bool guard_within(const Guard *inner, const Guard *outer) {
    while (inner && inner->length > outer->length)
        inner = inner->parent;
    return inner == outer;
}

int tracer_depth(const Tracer *t) {
    return t->loop ? t->loop->depth : 0;
}

Site tracer_site(Tracer *t, const IrNode *node) {
    return (Site){t->frame->function, node->pos, t->state.guard, t->loop, t->order++};
}

void tracer_watch(Tracer *t, const Sym **cell) {
    if (t->loop)
        VEC_PUSH(&t->scratch, &t->cells, cell);
}

const Sym *tracer_unknown(Tracer *t, const IrType *type, const Sym *const *inputs, size_t count) {
    return sym_unknown(t->pool, type, tracer_depth(t), inputs, count);
}

void tracer_effect(Tracer *t, const IrNode *node, EffectKind kind, const char *what, const Sym *inputs) {
    if (!t->state.guard)
        return;
    Effect *effect = ARENA_NEW(t->arena, Effect);
    *effect = (Effect){tracer_site(t, node), kind, what, inputs};
    tracer_watch(t, &effect->inputs);
    VEC_PUSH(t->arena, &t->trace->effects, effect);
}

const Sym *tracer_count(Tracer *t, const IrNode *node, WorkOp work, const IrType *type, const Sym *result) {
    if (!t->loop || !t->state.guard || sym_is_constant(result))
        return result;
    const bool is_complex = type->kind == TYPE_COMPLEX;
    const bool wide = type->bytes > (is_complex ? 8 : 4);
    Operation *operation = ARENA_NEW(t->arena, Operation);
    *operation = (Operation){.site = tracer_site(t, node),
                             .result = result,
                             .work = work,
                             .type = type->kind == TYPE_FLOAT || is_complex ? (wide ? NUM_F64 : NUM_F32)
                                                                            : (wide ? NUM_I64 : NUM_I32),
                             .weight = !is_complex        ? 1
                                       : work == WORK_MUL ? 4
                                                          : 2};
    tracer_watch(t, &operation->result);
    VEC_PUSH(t->arena, &t->trace->operations, operation);
    return result;
}

/* A global that nothing can change: it stays a named size, with a value that proofs may use. */
static bool is_fixed(const IrVar *var) {
    return var->init && !var->type->is_volatile && !var->is_assigned &&
           (var->type->is_const || (var->storage == STORAGE_STATIC && !var->address_taken));
}

bool state_follows(const Tracer *t, const IrVar *var) {
    if (var->storage >= STORAGE_STATIC)
        return is_fixed(var) || map_get(&t->slots, map_key(var));
    return ir_type_is_scalar(var->type) && !var->address_taken;
}

size_t state_slot(Tracer *t, const IrVar *var) {
    size_t *slot = map_get(&t->slots, map_key(var));
    if (!slot) {
        slot = arena_copy(&t->scratch, &t->slot_vars.count, 1, sizeof *slot);
        map_put(&t->scratch, &t->slots, map_key(var), slot);
        VEC_PUSH(&t->scratch, &t->slot_vars, var);
    }
    return *slot;
}

static const Sym *entry_value(Tracer *t, const IrVar *var) {
    Sym entry = {.kind = SYM_ENTRY, .ref = var, .name = var->name, .type = var->type};
    if (var->storage >= STORAGE_STATIC && is_fixed(var) && var->type->kind != TYPE_FLOAT) {
        const Sym *value = run_expression(t, var->init);
        if (var->type->kind == TYPE_POINTER || value->low != value->high)
            return value;
        entry.value = 1;
        entry.low = entry.high = value->low;
    }
    return sym_atom(t->pool, entry);
}

const Sym *state_get(Tracer *t, const State *state, size_t slot) {
    return slot < state->count && state->values[slot] ? state->values[slot]
                                                      : entry_value(t, t->slot_vars.items[slot]);
}

void state_set(Tracer *t, State *state, size_t slot, const Sym *value) {
    if (slot >= state->count) {
        const size_t count = slot + slot / 4 + 8;
        const Sym **values = ARENA_ARRAY(&t->scratch, const Sym *, count);
        if (state->count)
            memcpy(values, state->values, state->count * sizeof *values);
        state->values = values;
        state->count = count;
    }
    state->values[slot] = value;
}

State state_copy(Tracer *t, const State *state) {
    t->steps += state->count / 16;
    return (State){arena_copy(&t->scratch, state->values, state->count, sizeof *state->values), state->count,
                   state->guard};
}

void state_assume(Tracer *t, State *state, const Sym *condition) {
    if (!state->guard || sym_is_constant(condition)) {
        state->guard = condition->constant ? state->guard : NULL;
        return;
    }
    Guard *guard = ARENA_NEW(t->arena, Guard);
    *guard = (Guard){state->guard, condition, t->loop, state->guard->length + 1};
    tracer_watch(t, &guard->condition);
    state->guard = guard;
}

void state_merge(Tracer *t, State other) {
    State *state = &t->state;
    if (!state->guard || !other.guard) {
        *state = state->guard ? *state : other;
        return;
    }
    const Sym *ours = sym_int(t->pool, 1), *theirs = ours;
    const Guard *shared = state->guard;
    for (const Guard *guard = other.guard; guard != shared;) {
        const bool from_ours = shared->length > guard->length;
        const Guard **longer = from_ours ? &shared : &guard;
        const Sym **condition = from_ours ? &ours : &theirs;
        *condition = sym_and(t->pool, (*longer)->condition, *condition);
        *longer = (*longer)->parent;
    }
    const Sym *either = sym_or(t->pool, theirs, ours);
    /* A guard that was widened no longer tells the two sides apart. */
    if (sym_is_constant(ours) || sym_is_constant(theirs))
        theirs = !sym_is_constant(theirs) ? theirs
                 : !sym_is_constant(ours)
                     ? sym_not(t->pool, ours)
                     : sym_eq(t->pool, tracer_unknown(t, NULL, NULL, 0), sym_int(t->pool, 0));
    /* Where only a part of a function is run, its locals come with values. In a loop, those have heads. */
    const bool has_earlier_values = t->trace->is_partial && !t->loop && !t->frame->depth;
    for (size_t slot = 0; slot < t->slot_vars.count && (slot < state->count || slot < other.count); slot++) {
        const Sym *a = slot < other.count ? other.values[slot] : NULL;
        const Sym *b = slot < state->count ? state->values[slot] : NULL;
        if (a == b)
            continue;
        if ((!a || !b) && t->slot_vars.items[slot]->storage == STORAGE_LOCAL &&
            !has_earlier_values) /* unset on one side */
            state_set(t, state, slot, a ? a : b);
        else
            state_set(t, state, slot,
                      sym_select(t->pool, theirs, state_get(t, &other, slot), state_get(t, state, slot)));
    }
    state->guard = shared;
    state_assume(t, state, either);
}

void state_park(Tracer *t, const IrNode *jump, const void *target) {
    if (t->state.guard)
        VEC_PUSH(&t->scratch, &t->parked, (Parked){target, jump, state_copy(t, &t->state)});
    t->state.guard = NULL;
}

void state_resume(Tracer *t, const void *target) {
    for (size_t i = t->parked.count; i-- > 0;) {
        const Parked parked = t->parked.items[i];
        if (parked.target != target)
            continue;
        memmove(&t->parked.items[i], &t->parked.items[i + 1], (--t->parked.count - i) * sizeof parked);
        state_merge(t, parked.state);
    }
}

void state_forget(Tracer *t, Reach reach) {
    const size_t count = reach == REACH_LOCALS ? t->slot_vars.count : t->trace->globals.count;
    for (size_t slot = 0; slot < count; slot++) {
        const IrVar *var = t->slot_vars.items[slot];
        if (!var->is_assigned)
            continue;
        const Sym *old = state_get(t, &t->state, slot);
        VEC_PUSH(t->arena, &t->trace->results, old); /* that code may read it */
        if (reach == REACH_FLOATS && var->type->kind != TYPE_FLOAT)
            continue;
        memory_escape(t, old);
        state_set(t, &t->state, slot,
                  sym_atom(t->pool, (Sym){.kind = SYM_UNKNOWN,
                                          .type = var->type,
                                          .name = var->name,
                                          .ref = var,
                                          .value = ++t->pool->fresh_count,
                                          .own_level = tracer_depth(t),
                                          .args = &old,
                                          .count = 1}));
    }
}
