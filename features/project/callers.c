#include "features/project/callers.h"

#include <string.h>

enum { CALLERS_TRACED = 12, LEVELS_FOLLOWED = 3 };

Trace *callers_trace(Callers *callers, const IrFunction *function) {
    enum { SHARED_BYTES = 96 << 20 };
    Program *program = callers->program;
    const bool is_foreign = callers->unit && function->unit != callers->unit;
    Trace *trace = map_get(&callers->traces, map_key(function));
    if (!trace && is_foreign)
        trace = map_get(&program->traces, map_key(function));
    if (!trace) {
        const bool shares = is_foreign && program->traces_bytes < SHARED_BYTES;
        Arena *arena = shares ? program->arena : callers->arena;
        const size_t before = arena->total_bytes;
        trace = trace_function(arena, program, function, NULL);
        map_put(arena, shares ? &program->traces : &callers->traces, map_key(function), trace);
        program->traces_bytes += shares ? arena->total_bytes - before : 0;
    }
    return trace;
}

const Calls *callers_calls(Callers *callers, const IrFunction *function) {
    Calls *calls = map_get(&callers->calls, map_key(function));
    if (calls)
        return calls;
    calls = ARENA_NEW(callers->arena, Calls);
    const Functions functions = program_callers(callers->program, function);
    for (size_t i = 0; i < functions.count && i < CALLERS_TRACED; i++) {
        Trace *caller = callers_trace(callers, functions.items[i]);
        /* A header's function is called as the caller's own copy of it. */
        const IrFunction *called =
            program_function(callers->program, functions.items[i]->unit, function->name);
        const CallSites *sites = caller->refusal ? NULL : map_get(&caller->calls_to, map_key(called));
        for (size_t k = 0; sites && k < sites->count; k++)
            if (sites->items[k]->arg_count >= function->param_count)
                VEC_PUSH(callers->arena, &calls->all, (Call){caller, sites->items[k]});
    }
    calls->is_complete = calls->all.count &&
                         calls->all.count == program_call_count(callers->program, function) &&
                         program_sees_all_calls(callers->program, function);
    map_put(callers->arena, &callers->calls, map_key(function), calls);
    return calls;
}

static const Sym *global_at(Call call, const IrVar *var, const Sym *like) {
    for (size_t i = 0; i < call.caller->globals.count; i++)
        if (call.caller->globals.items[i] == var)
            return call.site->globals[i];
    const Sym *object =
        sym_atom(&call.caller->pool, (Sym){.kind = SYM_OBJECT, .ref = var, .name = var->name});
    return trace_load_at_call(call.caller, call.site, object, &(Sym){.type = like->type});
}

static const Sym *argument_for(Call call, const IrVar *param) {
    for (size_t i = 0; i < call.site->callee->param_count; i++)
        if (strcmp(call.site->callee->params[i]->name, param->name) == 0 && param->storage == STORAGE_PARAM)
            return call.site->args[i];
    return NULL;
}

static const Sym *translate_load(Call call, const Sym *load) {
    SymPool *pool = &call.caller->pool;
    const Sym *address = load->args[0], *base = sym_base(address);
    const IrVar *var = base && base->kind == SYM_OBJECT ? base->ref : NULL;
    if (var && var->storage >= STORAGE_STATIC && ir_type_is_scalar(var->type))
        return global_at(call, var, load);
    if (var && var->storage == STORAGE_PARAM) { /* a struct passed by value: read the caller's own */
        const Sym *copy = argument_for(call, var);
        address = copy && copy->kind == SYM_LOAD && address->term_count == 1
                      ? sym_offset(pool, copy->args[0], address->constant)
                      : NULL;
    } else {
        address = callers_translate(call, address);
    }
    return address ? trace_load_at_call(call.caller, call.site, address, load) : NULL;
}

const Sym *callers_translate(Call call, const Sym *value) {
    SymPool *pool = &call.caller->pool;
    const IrVar *var = value->kind == SYM_ENTRY || value->kind == SYM_OBJECT ? value->ref : NULL;
    if (value->kind == SYM_SUM) {
        const Sym *sum = sym_int(pool, value->constant);
        for (size_t i = 0; sum && i < value->term_count; i++) {
            const Sym *part = callers_translate(call, value->terms[i].atom);
            sum = part ? sym_add_scaled(pool, sum, value->terms[i].coefficient, part) : NULL;
        }
        return sum;
    }
    if (value->kind == SYM_LOAD)
        return translate_load(call, value);
    if (!var || var->storage < STORAGE_STATIC)
        return var && value->kind == SYM_ENTRY ? argument_for(call, var) : NULL;
    return value->kind == SYM_ENTRY
               ? global_at(call, var, value)
               : sym_atom(pool, (Sym){.kind = SYM_OBJECT, .ref = var, .name = var->name});
}

static const Sym *entry_of(SymPool *pool, const IrVar *param) {
    return sym_atom(pool, (Sym){.kind = SYM_ENTRY, .ref = param, .name = param->name, .type = param->type});
}

/* Fills in the offset, as a constant or a multiple of one of the arguments, and what is known of those. */
static SharedArgument describe_sharing(Trace *trace, Call call, const Sym *offset) {
    SymPool *pool = &trace->pool;
    SharedArgument shared = {sym_is_constant(offset) ? sym_int(pool, offset->constant) : NULL,
                             sym_int(pool, 1), call.caller->function->file, call.site->site.pos.line};
    for (size_t i = 0; i < trace->function->param_count; i++) {
        const IrVar *param = trace->function->params[i];
        const Sym *argument = call.site->args[i];
        if (param->type->kind != TYPE_INT)
            continue;
        if (sym_is_constant(argument)) {
            shared.known = sym_and(pool, shared.known,
                                   sym_eq(pool, entry_of(pool, param), sym_int(pool, argument->constant)));
        } else if (!shared.offset_bytes) {
            const int64_t scale = offset->terms[0].coefficient / argument->terms[0].coefficient;
            const Sym *rest = sym_add_scaled(&call.caller->pool, offset, -scale, argument);
            if (sym_is_constant(rest))
                shared.offset_bytes =
                    sym_offset(pool, sym_scale(pool, entry_of(pool, param), scale), rest->constant);
        }
    }
    return shared;
}

static bool is_input(const Sym *base) {
    return base->kind == SYM_ENTRY || base->kind == SYM_OBJECT ||
           (base->kind == SYM_LOAD && base->value < 0 && base->level == 0 && base->args[0]->term_count == 1 &&
            is_input(base->args[0]->terms[0].atom));
}

static ArgumentRelation relate(Callers *callers, Trace *trace, const Sym *a, const Sym *b, int levels_left) {
    ArgumentRelation relation = {0};
    if (!levels_left || !is_input(a) || !is_input(b) || trace->is_partial)
        return relation;
    const Calls *calls = callers_calls(callers, trace->function);
    relation.is_settled = calls->is_complete;
    for (size_t i = 0; i < calls->all.count; i++) {
        const Call call = calls->all.items[i];
        const Sym *first = callers_translate(call, a), *second = callers_translate(call, b);
        const Sym *base = first ? sym_base(first) : NULL, *other = second ? sym_base(second) : NULL;
        if (!base || !other) {
            relation.is_settled = false;
        } else if (base == other) {
            const SharedArgument shared =
                describe_sharing(trace, call, sym_sub(&call.caller->pool, second, first));
            relation.is_settled &= shared.offset_bytes != NULL;
            if (shared.offset_bytes)
                VEC_PUSH(callers->arena, &relation.shared, shared);
        } else if (trace_aliasing(call.caller, base, other) != ALIAS_NEVER) {
            const ArgumentRelation outer = relate(callers, call.caller, base, other, levels_left - 1);
            relation.is_settled &= outer.is_settled && !outer.shared.count;
            for (size_t k = 0; k < outer.shared.count; k++) {
                const Sym *offset =
                    sym_add(&call.caller->pool, outer.shared.items[k].offset_bytes,
                            sym_sub(&call.caller->pool, sym_sub(&call.caller->pool, second, other),
                                    sym_sub(&call.caller->pool, first, base)));
                SharedArgument shared = describe_sharing(trace, call, offset);
                shared.file = outer.shared.items[k].file;
                shared.line = outer.shared.items[k].line;
                if (shared.offset_bytes)
                    VEC_PUSH(callers->arena, &relation.shared, shared);
            }
        }
    }
    return relation;
}

ArgumentRelation callers_relation(Callers *callers, Trace *trace, const Sym *a, const Sym *b) {
    return relate(callers, trace, a, b, LEVELS_FOLLOWED);
}
