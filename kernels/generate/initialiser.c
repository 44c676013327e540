/* Initialisers. C++17 has no designators, and forbids narrowing between braces. */
#include "kernels/generate/generator.h"

#include <string.h>

static bool is_plain_literal(const IrNode *value, const IrType *type) {
    if (value->kind == IR_UNARY && value->op == OP_NEGATE && !type->is_unsigned)
        value = without_casts(value->kids[0]);
    const int64_t limit = type->bytes > 1 ? INT16_MAX : type->is_unsigned ? UINT8_MAX : INT8_MAX;
    return value->kind == IR_REAL ? type->kind == TYPE_FLOAT
                                  : value->kind == IR_INT && value->value >= 0 && value->value <= limit &&
                                        type->kind != TYPE_BOOL;
}

static const char *item(Scope *scope, const IrNode *value, const IrType *type) {
    if (value->kind == IR_LIST || value->kind == IR_STRING)
        return initialiser(scope, value, type);
    type = ir_type_element(type); /* inner braces may be left out */
    const IrNode *bare = without_casts(value);
    const bool is_same = bare->type->kind == type->kind && bare->type->bytes == type->bytes &&
                         bare->type->is_unsigned == type->is_unsigned;
    if (type->kind == TYPE_POINTER || type->kind == TYPE_RECORD || is_same || is_plain_literal(bare, type))
        return expression_as(scope, value, type);
    return TEXT(scope->g, "(%s)%s", type_spell(scope, type_unqualified(scope->g, type)),
                expression(scope, bare, BIND_UNARY));
}

static size_t field_index(const IrRecord *record, const char *name) {
    size_t index = 0;
    while (index < record->fields.count && strcmp(record->fields.items[index].name, name) != 0)
        index++;
    return index;
}

static Texts fields_in_order(Scope *scope, const IrNode *list, const IrType *type) {
    Generator *g = scope->g;
    const IrRecord *record = type->record;
    Texts items = {0};
    for (size_t i = 0, index = 0; i < list->count; i++, index++) {
        const IrNode *value = list->kids[i];
        if (list->value && *list->detail->fields[i])
            index = field_index(record, list->detail->fields[i]);
        const IrType *field = index < record->fields.count ? record->fields.items[index].type : NULL;
        const bool lacks_braces =
            field && !ir_type_is_scalar(field) && value->kind != IR_LIST && value->type->kind != field->kind;
        if (!field || (index && type->is_union) || (lacks_braces && list->count > 1)) {
            refuse(g, scope->function, list->pos,
                   "C++ can't take this initialiser; give each field a value of its own, in braces");
            break;
        }
        while (items.count <= index)
            add_text(g, &items, "{}");
        items.items[index] = item(scope, value, field);
    }
    return items;
}

const char *initialiser(Scope *scope, const IrNode *value, const IrType *type) {
    Generator *g = scope->g;
    if (value->kind != IR_LIST)
        return type->kind == TYPE_ARRAY ? expression(scope, value, BIND_ASSIGN)
                                        : expression_as(scope, value, type);
    type_complete(scope, type);
    if (value->value && !type->record)
        return refuse(g, scope->function, value->pos,
                      "C++ has no designators for array elements; list them in order");
    Texts items = type->record ? fields_in_order(scope, value, type) : (Texts){0};
    for (size_t i = 0; !type->record && i < value->count; i++)
        add_text(g, &items, "%s",
                 item(scope, value->kids[i], type->kind == TYPE_ARRAY ? type->target : type));
    return TEXT(g, "{%s}", join(g, &items, ", "));
}
