/* These values size a prediction and prove nothing, so a likely one is good enough. */
#include "features/work/inputs.h"

#include "features/work/numeric.h"

#include <math.h>

enum { LEVELS_FOLLOWED = 8, STORES_SEARCHED = 2000 };

typedef struct {
    Callers *callers;
    Trace *trace;
    int levels_left; /* of callers; 0 stays within the function */
} Scope;

static double literal_value(const IrNode *node) {
    if (node->kind == IR_CAST)
        return literal_value(node->kids[0]);
    if (node->kind == IR_VAR)
        return node->var->init && node->var->type->is_const && node->var->init != node
                   ? literal_value(node->var->init)
                   : NAN;
    if (node->kind != IR_BINARY)
        return node->kind == IR_INT ? (double)node->value : NAN;
    const double a = literal_value(node->kids[0]), b = literal_value(node->kids[1]);
    return node->op == OP_ADD   ? a + b
           : node->op == OP_SUB ? a - b
           : node->op == OP_MUL ? a * b
           : node->op == OP_DIV ? trunc(a / b)
           : node->op == OP_SHL ? a * exp2(b)
                                : NAN;
}

static const IrVar *global_of(const Sym *atom) {
    const Sym *holder = atom->kind == SYM_LOAD ? atom->args[0] : atom;
    const bool names_variable = holder->kind == (atom->kind == SYM_LOAD ? SYM_OBJECT : SYM_ENTRY);
    const IrVar *var = names_variable ? holder->ref : NULL;
    return var && var->storage >= STORAGE_STATIC ? var : NULL;
}

/* The latest store to the load's very address, whatever may have come between. */
static const Access *last_store(const Trace *trace, const Sym *load) {
    for (int64_t i = load->value; i >= 0 && load->value - i < STORES_SEARCHED; i--) {
        const Access *write = trace->stores.items[i].access;
        if (write && write->address == load->args[0] && ir_type_is_scalar(write->type))
            return write;
    }
    return NULL;
}

static double value_in(Scope scope, const Sym *s);

static double from_callers(Scope scope, const Sym *atom) {
    const double *known = map_get(&scope.callers->values, map_key(atom) + (uint64_t)scope.levels_left);
    if (known)
        return *known;
    const Calls *calls = callers_calls(scope.callers, scope.trace->function);
    double largest = NAN;
    for (size_t i = 0; i < calls->all.count; i++) {
        const Sym *passed = callers_translate(calls->all.items[i], atom);
        if (passed)
            largest = fmax(
                largest,
                value_in((Scope){scope.callers, calls->all.items[i].caller, scope.levels_left - 1}, passed));
    }
    map_put(scope.callers->arena, &scope.callers->values, map_key(atom) + (uint64_t)scope.levels_left,
            arena_copy(scope.callers->arena, &largest, 1, sizeof largest));
    return largest;
}

static double leaf_value(Numeric *numeric, const Sym *atom) {
    const Scope *scope = numeric->context;
    if (atom->low == atom->high || atom->kind == SYM_SELECT)
        return atom->low == atom->high ? atom->low : NAN;
    if (atom->kind == SYM_COUNTER) { /* a typical iteration */
        const Loop *loop = atom->ref;
        return loop->trips ? floor(numeric_part(numeric, loop->trips) / 2) : NAN;
    }
    if (atom->kind == SYM_UNKNOWN && atom->ref &&
        atom->count) /* a global, after a call that may have set it */
        return numeric_part(numeric, atom->args[0]);
    const Access *store = atom->kind == SYM_LOAD ? last_store(scope->trace, atom) : NULL;
    if (store)
        return store->value->id < atom->id ? numeric_part(numeric, store->value) : NAN;
    const IrVar *global = global_of(atom);
    const double initial = global && global->init ? literal_value(global->init) : NAN;
    if (global && !global->is_assigned && !global->address_taken && !isnan(initial))
        return initial;
    if (!scope->levels_left || (atom->kind != SYM_ENTRY && atom->kind != SYM_LOAD))
        return NAN;
    const bool is_start = !program_callers(scope->callers->program, scope->trace->function).count;
    return is_start ? initial : from_callers(*scope, atom);
}

static double value_in(Scope scope, const Sym *s) {
    return numeric_value(&(Numeric){.leaf = leaf_value, .context = &scope, .takes_either = true}, s);
}

double input_constant(Callers *callers, Trace *trace, const Sym *atom) {
    return value_in((Scope){callers, trace, 0}, atom);
}

double input_at_call(Callers *callers, Call call, const Sym *atom) {
    const Sym *passed =
        callers_translate(call, atom->kind == SYM_UNKNOWN && atom->ref && atom->count ? atom->args[0] : atom);
    return passed ? value_in((Scope){callers, call.caller, LEVELS_FOLLOWED}, passed) : NAN;
}
