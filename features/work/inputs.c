/* These values size a prediction and prove nothing, so a likely one is good enough. */
#include "features/work/inputs.h"

#include "features/work/numeric.h"

#include <math.h>
#include <string.h>

enum { LEVELS_FOLLOWED = 8, STORES_SEARCHED = 2000 };

typedef struct {
    Callers *callers;
    Trace *trace;
    const NamedValues *params;
    int levels_left; /* of callers; 0 stays within the function */
    Input found;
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

const char *input_name(Arena *arena, const Trace *trace, const Sym *atom) {
    if (atom->kind == SYM_LOAD)
        return sizes_plain_name(arena, sym_array_name(arena, atom));
    if (atom->name && atom->kind != SYM_OP)
        return atom->name;
    for (size_t arm = 1; atom->kind == SYM_SELECT && arm < 3; arm++)
        if (atom->args[arm]->kind == SYM_UNKNOWN && atom->args[arm]->name)
            return atom->args[arm]->name;
    for (size_t i = 0; i < trace->stores.count && i < STORES_SEARCHED; i++) {
        const Access *write = trace->stores.items[i].access;
        if (write && write->value == atom && (write->node->kind == IR_VAR || write->node->kind == IR_MEMBER))
            return sizes_plain_name(arena, ir_text(arena, write->node));
    }
    return NULL;
}

static Input value_in(Scope scope, const Sym *s);

static Input from_callers(const Scope *scope, const Sym *atom) {
    Callers *callers = scope->callers;
    const uint64_t key = map_key(atom) + (uint64_t)scope->levels_left;
    const Input *known = map_get(&callers->values, key);
    if (known)
        return *known;
    const Calls *calls = callers_calls(callers, scope->trace->function);
    Input largest = {.value = NAN};
    bool some_unknown = false;
    for (size_t i = 0; i < calls->all.count; i++) {
        const Sym *passed = callers_translate(calls->all.items[i], atom);
        const Scope outer = {.callers = callers,
                             .trace = calls->all.items[i].caller,
                             .params = scope->params,
                             .levels_left = scope->levels_left - 1};
        const Input input = passed ? value_in(outer, passed) : (Input){.value = NAN};
        some_unknown |= isnan(input.value);
        largest = isnan(largest.value) || input.value > largest.value ? input : largest;
    }
    if (some_unknown && largest.value < INPUT_SMALLEST_TYPICAL && !largest.is_given)
        largest.value = NAN;
    map_put(callers->arena, &callers->values, key, arena_copy(callers->arena, &largest, 1, sizeof largest));
    return largest;
}

static double given_value(Scope *scope, const Sym *atom) {
    const bool has_own_name = sym_is_opaque(atom) || atom->kind == SYM_SELECT;
    const char *name =
        scope->params->count && has_own_name ? input_name(scope->callers->arena, scope->trace, atom) : NULL;
    for (size_t i = scope->params->count; name && i-- > 0;)
        if (strcmp(scope->params->items[i].name, name) == 0) {
            scope->found.is_given = true;
            return scope->params->items[i].value;
        }
    return NAN;
}

/* Where the choice isn't known, the larger known arm stands in. */
static double chosen_value(Numeric *numeric, const Sym *choice) {
    Scope *scope = numeric->context;
    if (!isnan(numeric_part(numeric, choice->args[0])))
        return NAN;
    scope->found.is_fallback = true;
    return fmax(numeric_part(numeric, choice->args[1]), numeric_part(numeric, choice->args[2]));
}

static double leaf_value(Numeric *numeric, const Sym *atom) {
    Scope *scope = numeric->context;
    const double given = given_value(scope, atom);
    if (!isnan(given) || atom->low == atom->high)
        return isnan(given) ? atom->low : given;
    if (!sym_is_opaque(atom))
        return atom->kind == SYM_SELECT ? chosen_value(numeric, atom) : NAN;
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
    if (atom->kind != SYM_ENTRY && atom->kind != SYM_LOAD)
        return NAN;
    if (global && !program_callers(scope->callers->program, scope->trace->function).count) {
        scope->found.is_fallback |= strcmp(scope->trace->function->name, "main") != 0;
        return initial;
    }
    const Input passed = scope->levels_left ? from_callers(scope, atom) : (Input){.value = NAN};
    scope->found.is_fallback |= passed.is_fallback;
    scope->found.is_given |= passed.is_given;
    return passed.value;
}

static Input value_in(Scope scope, const Sym *s) {
    const double value = numeric_value(&(Numeric){.leaf = leaf_value, .context = &scope}, s);
    scope.found.value = value;
    return scope.found;
}

Input input_constant(Callers *callers, Trace *trace, const NamedValues *params, const Sym *atom) {
    return value_in((Scope){.callers = callers, .trace = trace, .params = params}, atom);
}

Input input_at_call(Callers *callers, Call call, const NamedValues *params, const Sym *atom) {
    const Sym *passed =
        callers_translate(call, atom->kind == SYM_UNKNOWN && atom->ref && atom->count ? atom->args[0] : atom);
    const Scope scope = {
        .callers = callers, .trace = call.caller, .params = params, .levels_left = LEVELS_FOLLOWED};
    return passed ? value_in(scope, passed) : (Input){.value = NAN};
}
