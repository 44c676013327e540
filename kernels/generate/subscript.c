/* Subscripts: products in 64 bits, and arrays of variable length as the flat arrays that C++ needs. */
#include "kernels/generate/generator.h"

#include <inttypes.h>

static bool is_signed_int(const IrType *type) {
    return type->kind == TYPE_INT && !type->is_unsigned && type->bytes == 4;
}

/* Signed arithmetic can be widened without a change in meaning, since it may not overflow. */
static Phrase widened(Scope *scope, const IrNode *node, bool must_be_wide, bool *is_wide) {
    Generator *g = scope->g;
    node = without_casts(node);
    const bool is_arithmetic = node->kind == IR_BINARY && is_signed_int(node->type) &&
                               !(node->detail && node->detail->constant) &&
                               (node->op == OP_ADD || node->op == OP_SUB || node->op == OP_MUL);
    if (!is_arithmetic || (node->op == OP_MUL && !walk_holds_kind(node, IR_VAR))) {
        const bool needs_cast = must_be_wide && node->type->bytes < 8;
        *is_wide |= needs_cast || node->type->bytes == 8;
        if (needs_cast && node->kind == IR_INT && !(node->detail && node->detail->constant) &&
            node->value >= 0)
            return (Phrase){TEXT(g, "%" PRId64 "LL", node->value), BIND_POSTFIX};
        if (needs_cast)
            return (Phrase){TEXT(g, "(long long)%s", expression(scope, node, BIND_UNARY)), BIND_UNARY};
        const bool is_sum = node->kind == IR_BINARY && (node->op == OP_ADD || node->op == OP_SUB);
        const bool is_product = node->kind == IR_BINARY && node->op >= OP_MUL && node->op <= OP_REM;
        const Binding binding = is_sum ? BIND_SUM : is_product ? BIND_PRODUCT : BIND_UNARY;
        return (Phrase){expression(scope, node, binding), binding};
    }
    const Binding binding = node->op == OP_MUL ? BIND_PRODUCT : BIND_SUM;
    bool is_left_wide = false;
    const Phrase left = widened(scope, node->kids[0], false, &is_left_wide),
                 right = widened(scope, node->kids[1], false, is_wide);
    const char *first = bracket(g, left, binding);
    if ((must_be_wide || node->op == OP_MUL) && !is_left_wide && !*is_wide)
        first = left.binding <= BIND_UNARY ? widened(scope, node->kids[0], true, &is_left_wide).text
                                           : TEXT(g, "(long long)%s", bracket(g, left, BIND_UNARY));
    *is_wide |= is_left_wide || must_be_wide || node->op == OP_MUL;
    return (Phrase){TEXT(g, "%s %s %s", first, operator_text(node->op), bracket(g, right, binding - 1)),
                    binding};
}

static Phrase index_phrase(Scope *scope, const IrNode *index, bool must_be_wide) {
    return widened(scope, index, must_be_wide, &(bool){false});
}

static const char *length_of(Scope *scope, const IrType *array) {
    return array->length_var ? name_use(scope, array->length_var) : TEXT(scope->g, "%" PRId64, array->length);
}

const char *subscript_length(Scope *scope, const IrType *array) {
    const char *length = TEXT(scope->g, "(long long)%s", length_of(scope, array));
    for (array = array->target; array->kind == TYPE_ARRAY; array = array->target)
        length = TEXT(scope->g, "%s * %s", length, length_of(scope, array));
    return length;
}

/* The row that `node` subscripts, if that is part of a flattened array. */
static const IrNode *flat_row(const IrNode *node) {
    const IrNode *row = without_casts(node->kids[0]);
    return row->kind == IR_INDEX && row->type->kind == TYPE_ARRAY &&
                   (type_is_variable(row->type) || flat_row(row))
               ? row
               : NULL;
}

/* In units of what `node` selects, from the start of `*array`. */
static Phrase flat_offset(Scope *scope, const IrNode *node, const IrNode **array) {
    const IrNode *row = flat_row(node);
    if (!row) {
        *array = node->kids[0];
        return index_phrase(scope, node->kids[1], true);
    }
    const char *outer = bracket(scope->g, flat_offset(scope, row, array), BIND_PRODUCT);
    return (Phrase){TEXT(scope->g, "%s * %s + %s", outer, length_of(scope, row->type),
                         bracket(scope->g, index_phrase(scope, node->kids[1], false), BIND_PRODUCT)),
                    BIND_SUM};
}

Phrase subscript_phrase(Scope *scope, const IrNode *node) {
    Generator *g = scope->g;
    const IrNode *array = node->kids[0];
    if (node->kind == IR_BINARY) {
        const char *pointer = expression(scope, array, BIND_SUM);
        return (Phrase){
            TEXT(g, "%s + %s", pointer, bracket(g, index_phrase(scope, node->kids[1], false), BIND_PRODUCT)),
            BIND_SUM};
    }
    type_complete(scope, node->type);
    if (!type_is_variable(node->type) && !flat_row(node)) {
        const char *pointer = expression(scope, array, BIND_POSTFIX);
        return (Phrase){TEXT(g, "%s[%s]", pointer, index_phrase(scope, node->kids[1], false).text),
                        BIND_POSTFIX};
    }
    Phrase offset = flat_offset(scope, node, &array);
    if (node->type->kind != TYPE_ARRAY)
        return (Phrase){TEXT(g, "%s[%s]", expression(scope, array, BIND_POSTFIX), offset.text), BIND_POSTFIX};
    for (const IrType *row = node->type; row->kind == TYPE_ARRAY; row = row->target)
        offset = (Phrase){TEXT(g, "%s * %s", bracket(g, offset, BIND_PRODUCT), length_of(scope, row)),
                          BIND_PRODUCT};
    return (Phrase){TEXT(g, "%s + %s", expression(scope, array, BIND_SUM), offset.text), BIND_SUM};
}
