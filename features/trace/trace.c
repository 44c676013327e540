/* The start and end of a symbolic run. */
#include "features/trace/tracer.h"

/* A global scalar that the function assigns is followed like a local, so that it can be a loop counter or
   a reduction. Such globals take the first slots. */
static bool follow_global(const IrNode *node, void *context) {
    Tracer *t = context;
    if (node->kind != IR_ASSIGN || node->kids[0]->kind != IR_VAR)
        return true;
    const IrVar *var = program_var(t->program, node->kids[0]->var);
    if (var->storage >= STORAGE_STATIC && ir_type_is_scalar(var->type) && !var->address_taken &&
        !var->type->is_volatile && state_slot(t, var) == t->trace->globals.count)
        VEC_PUSH(t->arena, &t->trace->globals, var);
    return true;
}

Trace *trace_function(Arena *arena, Program *program, const IrFunction *function, const IrNode *start) {
    return trace_on_behalf_of(arena, program, function, function, start);
}

Trace *trace_on_behalf_of(Arena *arena, Program *program, const IrFunction *caller,
                          const IrFunction *function, const IrNode *start) {
    static const IrType any_type = {.kind = TYPE_OTHER};
    Trace *trace = ARENA_NEW(arena, Trace);
    *trace = (Trace){.function = function, .pool.arena = arena, .start = start, .is_partial = start != NULL};
    Frame frame = {.function = function, .result = ARENA_NEW(arena, IrVar)};
    *frame.result = (IrVar){.name = function->name, .type = &any_type};
    Guard *root = ARENA_NEW(arena, Guard);
    root->condition = sym_int(&trace->pool, 1);
    Tracer t = {.arena = arena,
                .program = program,
                .trace = trace,
                .pool = &trace->pool,
                .frame = &frame,
                .state.guard = root};
    ir_walk(caller->body, follow_global, &t);
    for (size_t i = 0; i < function->param_count; i++) {
        const IrVar *param = function->params[i];
        if (state_follows(&t, param))
            state_slot(&t, param);
        /* A scalar that lives in memory starts as its argument. */
        if (param->address_taken && ir_type_is_scalar(param->type) && !start)
            run_initialise(
                &t, function->body, param,
                sym_atom(t.pool,
                         (Sym){.kind = SYM_ENTRY, .ref = param, .name = param->name, .type = param->type}));
    }
    const Sym *result = run_frame(&t, &frame, start ? start : function->body);
    if (result)
        VEC_PUSH(arena, &trace->results, result);
    for (size_t slot = 0; slot < (start ? t.slot_vars.count : trace->globals.count); slot++)
        VEC_PUSH(arena, &trace->results, state_get(&t, &t.state, slot));
    arena_free(&t.scratch);
    return trace;
}
