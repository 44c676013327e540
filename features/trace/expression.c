/* Expressions: places, reads and assignments. */
#include "features/trace/tracer.h"

#include <string.h>

/* Values deeper than this are cut off, which bounds every later recursion over them. */
enum { TALLEST_VALUE = 600 };

static Place run_place(Tracer *t, const IrNode *node);

static Place memory_place(Tracer *t, const IrNode *node, const Sym *address) {
    return (Place){
        .access = {
            .node = node, .address = address, .type = node->type, .bytes = value_size_of(t, node->type)}};
}

static const Subscript *add_subscript(Tracer *t, const Subscript *outer, const Sym *index, const Sym *length,
                                      const Sym *stride_bytes) {
    Subscript *subscript = ARENA_NEW(t->arena, Subscript);
    *subscript = (Subscript){outer, index, length, stride_bytes};
    tracer_watch(t, &subscript->index);
    tracer_watch(t, &subscript->length);
    tracer_watch(t, &subscript->stride_bytes);
    return subscript;
}

static const Sym *declared_length(Tracer *t, const IrNode *array) {
    const IrType *type = array->type;
    if (type->length_var)
        return state_get(t, &t->state, state_slot(t, type->length_var));
    /* A struct's array of one is the old way to write a flexible member. */
    return type->length > (array->kind == IR_MEMBER) ? sym_int(t->pool, type->length) : NULL;
}

static Place element_place(Tracer *t, const IrNode *node) {
    const IrNode *pointer = node->kids[0];
    const IrNode *array = pointer->kind == IR_CAST && pointer->kids[0]->type->kind == TYPE_ARRAY &&
                                  pointer->kids[0]->type->target == node->type
                              ? pointer->kids[0]
                              : NULL;
    const Access whole = array ? run_place(t, array).access : (Access){.address = run_expression(t, pointer)};
    const Sym *index = run_expression(t, node->kids[1]);
    const Sym *stride_bytes = value_size_of(t, node->type);
    Place place =
        memory_place(t, node, sym_add(t->pool, whole.address, sym_mul(t->pool, index, stride_bytes)));
    place.access.subscripts =
        add_subscript(t, whole.subscripts, index, array ? declared_length(t, array) : NULL, stride_bytes);
    place.access.field = whole.field;
    place.access.may_pun = whole.may_pun;
    return place;
}

static Place field_place(Tracer *t, const IrNode *node) {
    const IrType *record = node->kids[0]->type;
    const Access whole = run_place(t, node->kids[0]).access;
    Place place = memory_place(t, node, sym_offset(t->pool, whole.address, node->value));
    place.access.subscripts = whole.subscripts;
    place.access.field = node->name;
    /* Neighbouring bit-fields share their bytes, and an anonymous member may be a union. */
    place.access.may_pun =
        whole.may_pun || record->is_union || record->kind != TYPE_RECORD || node->op == OP_AND;
    if (node->op == OP_AND) {
        static const IrType bits = {.kind = TYPE_OTHER, .bytes = 1};
        place.access.type = &bits;
        place.access.bytes = sym_int(t->pool, 1);
    }
    return place;
}

static Place run_place(Tracer *t, const IrNode *node) {
    if (node->kind == IR_VAR) {
        const IrVar *var = program_var(t->program, node->var);
        Place place = memory_place(t, node, NULL);
        if (state_follows(t, var))
            place.var = var;
        else
            place.access.address = memory_object(t, var);
        return place;
    }
    if (node->kind == IR_INDEX)
        return element_place(t, node);
    if (node->kind == IR_MEMBER)
        return field_place(t, node);
    if (node->kind == IR_DEREF)
        return memory_place(t, node, run_expression(t, node->kids[0]));
    /* A literal, or a struct that a call returned: it gets a place of its own. */
    const Sym *value = node->kind == IR_STRING ? NULL : run_expression(t, node);
    const Place place = memory_place(t, node, memory_new_object(t, NULL));
    if (value)
        memory_write(t, place.access, value);
    return place;
}

static const Sym *read_place(Tracer *t, const Place *place) {
    if (place->var)
        return state_get(t, &t->state, state_slot(t, place->var));
    const Sym *value = memory_read(t, place->access);
    const IrType *type = place->access.node->type;
    return place->access.type == type ? value : sym_op(t->pool, OP_NONE, WORK_LOGIC, type, value, NULL);
}

static const Sym *cut_off(Tracer *t, const IrNode *node, const Sym *value, const IrType *type) {
    if (value->height < TALLEST_VALUE)
        return value;
    tracer_effect(t, node, EFFECT_NOT_UNDERSTOOD,
                  "has a chain of operations longer than the analysis follows", value);
    return tracer_unknown(t, type, NULL, 0);
}

static void set_variable(Tracer *t, const IrNode *node, const IrVar *var, const Sym *value) {
    const Sym *base = sym_base(value);
    if (base && !base->name && (base->kind == SYM_OBJECT || base->kind == SYM_UNKNOWN) &&
        t->frame->depth == 0)
        ((Sym *)base)->name = var->name; /* an allocation goes by the first name that it gets */
    if (value->kind == SYM_UNKNOWN && !value->name && t->frame->depth == 0)
        ((Sym *)value)->name = var->name;
    if (var->storage >= STORAGE_STATIC)
        memory_escape(t, value);
    state_set(t, &t->state, state_slot(t, var), cut_off(t, node, value, var->type));
}

static void initialise_from_list(Tracer *t, const IrNode *list, const Access *whole) {
    const IrType *element = whole->type->kind == TYPE_ARRAY ? whole->type->target : NULL;
    const bool positional = element && ir_type_is_scalar(element) && !list->value;
    const Sym **values = ARENA_ARRAY(&t->scratch, const Sym *, list->count);
    for (size_t i = 0; i < list->count; i++) {
        values[i] = run_expression(t, list->kids[i]);
        memory_escape(t, values[i]);
    }
    memory_write(t, *whole, tracer_unknown(t, whole->type, values, list->count));
    for (size_t i = 0; positional && i < list->count && i < 16; i++)
        memory_write(t,
                     (Access){.node = list,
                              .type = element,
                              .bytes = sym_int(t->pool, element->bytes),
                              .address = sym_offset(t->pool, whole->address, (int64_t)i * element->bytes)},
                     values[i]);
}

static bool spans_function(const Tracer *t, const IrNode *declaration) {
    const IrNode *body = t->trace->function->body, *block = body->kids[body->count - 1];
    for (size_t i = 0; i < block->count; i++)
        if (block->kids[i] == declaration)
            return true;
    return false;
}

void run_initialise(Tracer *t, const IrNode *node, const IrVar *var, const Sym *value) {
    if (state_follows(t, var)) {
        if (!value) {
            state_set(t, &t->state, state_slot(t, var), NULL);
            return;
        }
        set_variable(t, node, var, value);
        /* restrict speaks of its own block, so only one that spans the whole function is kept. */
        if (var->type->is_restrict && sym_base(value) && spans_function(t, node))
            map_put(t->arena, &t->trace->restricted, (uint64_t)sym_base(value)->id, (void *)value);
        return;
    }
    const Access whole = {.node = node,
                          .address = memory_new_object(t, var),
                          .type = var->type,
                          .bytes = value_size_of(t, var->type)};
    if (value)
        memory_write(t, whole, value);
    else if (node->kind == IR_DECLARE && node->kids[0])
        initialise_from_list(t, node->kids[0], &whole);
}

/* The type in which `target op= source` is computed. */
static const IrType *computation_type(const IrNode *node) {
    static const IrType int_type = {.kind = TYPE_INT, .bytes = sizeof(int)};
    const IrType *target = node->kids[0]->type, *source = node->kids[1]->type;
    if (target->kind == TYPE_POINTER || target->kind == TYPE_COMPLEX ||
        (target->kind == TYPE_FLOAT && ir_type_is_integer(source)))
        return target;
    const bool shifts = node->op == OP_SHL || node->op == OP_SHR;
    const IrType *wider = !shifts && (!ir_type_is_integer(source) || source->bytes > target->bytes ||
                                      (source->bytes == target->bytes && source->is_unsigned))
                              ? source
                              : target;
    return ir_type_is_integer(wider) && wider->bytes < int_type.bytes ? &int_type : wider;
}

static const Sym *convert_if_needed(Tracer *t, const IrNode *node, const Sym *value, const IrType *from,
                                    const IrType *to) {
    const bool same =
        from->kind == to->kind && from->bytes == to->bytes && from->is_unsigned == to->is_unsigned;
    return same ? value : value_convert(t, node, value, from, to);
}

static const Sym *run_assignment(Tracer *t, const IrNode *node) {
    const Sym *value = run_expression(t, node->kids[1]);
    const Place place = run_place(t, node->kids[0]);
    const Sym *old = NULL;
    if (node->op != OP_NONE) {
        const IrType *type = computation_type(node);
        old = read_place(t, &place);
        value = value_binary(t, node, node->op, type, convert_if_needed(t, node, old, node->type, type),
                             node->kids[1]->type, value);
        value = convert_if_needed(t, node, value, type, node->type);
    }
    if (!place.var && value->kind == SYM_OBJECT && !value->name &&
        !value->level) /* an allocation, kept in a field */
        ((Sym *)value)->name = ir_text(t->arena, node->kids[0]);
    if (place.var)
        set_variable(t, node, place.var, value);
    else
        memory_write(t, place.access, cut_off(t, node, value, node->type));
    if (node->value && old)
        return old;
    /* A bit-field keeps only some of the value's bits. */
    return place.var || place.access.type == node->type
               ? value
               : sym_op(t->pool, OP_NONE, WORK_LOGIC, node->type, value, NULL);
}

const Sym *run_condition(Tracer *t, const IrNode *node) {
    return value_truth(t, run_expression(t, node), node->type);
}

static const Sym *run_binary(Tracer *t, const IrNode *node) {
    const IrNode *left = node->kids[0], *right = node->kids[1];
    if (node->op == OP_LOGICAL_AND || node->op == OP_LOGICAL_OR) {
        const bool both = node->op == OP_LOGICAL_AND;
        const Sym *first = run_condition(t, left);
        const Sym *second = run_branches(t, node, both ? first : sym_not(t->pool, first), right, NULL);
        return second ? (both ? sym_and : sym_or)(t->pool, first, value_truth(t, second, right->type))
                      : first;
    }
    const Sym *first = run_expression(t, left);
    const Sym *second = run_expression(t, right);
    return node->op == OP_COMMA ? second
                                : value_binary(t, node, node->op, left->type, first, right->type, second);
}

static const Sym *run_parts(Tracer *t, const IrNode *node) {
    const Sym **values = ARENA_ARRAY(&t->scratch, const Sym *, node->count);
    size_t count = 0;
    for (size_t i = 0; i < node->count; i++) {
        values[count] = run_statement(t, node->kids[i]);
        memory_escape(t, values[count]);
        count += values[count] != NULL;
    }
    return tracer_unknown(t, node->type, values, count);
}

static const Sym *run_opaque(Tracer *t, const IrNode *node) {
    const Sym *value = run_parts(t, node);
    tracer_effect(t, node, EFFECT_NOT_UNDERSTOOD, arena_printf(t->arena, "holds %s", node->name), value);
    memory_clobber(t, REACH_GLOBALS);
    for (size_t i = 0; i < node->count; i++) { /* assembly may set its operands */
        const IrVar *var = node->kids[i]->kind == IR_VAR ? program_var(t->program, node->kids[i]->var) : NULL;
        if (var && state_follows(t, var))
            set_variable(t, node, var, tracer_unknown(t, var->type, &value, 1));
    }
    return value;
}

static const Sym *address_of(Tracer *t, const IrNode *object) {
    const Place place = run_place(t, object);
    return place.var ? memory_object(t, place.var)
                     : place.access.address; /* a constant's, if it is followed */
}

static const Sym *evaluate(Tracer *t, const IrNode *node) {
    const IrNode *const *kids = node->kids;
    switch (node->kind) {
    case IR_INT:
        return sym_int(t->pool, node->value);
    case IR_REAL:
        return sym_atom(t->pool, (Sym){.kind = SYM_OP, .name = node->name, .type = node->type});
    case IR_FUNCTION:
        return sym_atom(t->pool,
                        (Sym){.kind = SYM_FUNCTION,
                              .name = node->name,
                              .value = ir_token_spelling(node->name, strlen(node->name)),
                              .ref = program_function(t->program, t->frame->function->unit, node->name)});
    case IR_STRING:
        return address_of(t, node);
    case IR_VAR:
    case IR_INDEX:
    case IR_MEMBER:
    case IR_DEREF: {
        const Place place = run_place(t, node);
        return node->type->kind == TYPE_ARRAY ? place.access.address : read_place(t, &place);
    }
    case IR_ADDRESS:
        return address_of(t, kids[0]);
    case IR_CAST:
        if (kids[0]->type->kind == TYPE_ARRAY)
            return address_of(t, kids[0]);
        return value_convert(t, node, run_expression(t, kids[0]), kids[0]->type, node->type);
    case IR_UNARY:
        return value_unary(t, node, run_expression(t, kids[0]));
    case IR_BINARY:
        return run_binary(t, node);
    case IR_ASSIGN:
        return run_assignment(t, node);
    case IR_CONDITIONAL: {
        const Sym *value = run_branches(t, node, run_condition(t, kids[0]), kids[1], kids[2]);
        return value ? value : tracer_unknown(t, node->type, NULL, 0);
    }
    case IR_CALL:
        return run_call(t, node);
    case IR_LIST:
        return run_parts(t, node);
    case IR_OPAQUE:
        return run_opaque(t, node);
    case IR_BLOCK:
    case IR_DECLARE:
    case IR_IF:
    case IR_LOOP:
    case IR_SWITCH:
    case IR_CASE:
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_RETURN:
    case IR_GOTO:
    case IR_LABEL:
        break;
    }
    const Sym *value = run_statement(t, node);
    return value ? value : tracer_unknown(t, node->type, NULL, 0);
}

const Sym *run_expression(Tracer *t, const IrNode *node) {
    t->steps++;
    t->nesting++;
    const Sym *value = evaluate(t, node);
    t->nesting--;
    return value;
}
