/* Reductions and scatters, by their operation. */
#include "kernels/generate/plan.h"

/* An operation that can be repeated without harm needs no identity. */
static const struct {
    const char *operation, *identity, *openmp;
    IrOp op;
} folds[FOLD_POSITION + 1] = {
    [FOLD_SUM] = {"Sum()", "0", "+", OP_ADD},          [FOLD_PRODUCT] = {"Product()", "1", "*", OP_MUL},
    [FOLD_MIN] = {"Least()", NULL, "min", OP_COMMA},   [FOLD_MAX] = {"Greatest()", NULL, "max", OP_COMMA},
    [FOLD_AND] = {"BitAnd()", NULL, "&", OP_AND},      [FOLD_OR] = {"BitOr()", NULL, "|", OP_OR},
    [FOLD_XOR] = {"BitXor()", "0", "^", OP_XOR},       [FOLD_ALL] = {"All()", NULL, "&&", OP_LOGICAL_AND},
    [FOLD_ANY] = {"Any()", NULL, "||", OP_LOGICAL_OR},
};

const char *fold_operation(Fold fold) {
    return folds[fold].operation;
}

const char *fold_identity(Fold fold) {
    return folds[fold].identity;
}

const char *fold_openmp_operator(Fold fold) {
    return folds[fold].openmp;
}

const char *fold_across_grid(Generator *g, Fold fold, const IrType *type, const char *total,
                             const char *value) {
    return fold == FOLD_SUM && type->bytes >= 4
               ? TEXT(g, "grid_add(%s, %s)", total, value)
               : TEXT(g, "grid_reduce(%s, %s, %s)", total, value, fold_operation(fold));
}

static bool is_old_value(const Scope *scope, const IrNode *node) {
    const Mark *mark = thread_mark(scope, without_casts(node));
    return mark && mark->kind == MARK_IDENTITY;
}

/* What the assignment combines with the old value, in the target's type. */
static const char *contribution(Scope *scope, const IrNode *assign, Fold fold) {
    Generator *g = scope->g;
    const IrNode *operand = without_casts(assign->kids[1]);
    IrOp op = assign->op;
    if (!op && operand->kind == IR_BINARY && is_old_value(scope, operand->kids[0])) {
        op = operand->op;
        operand = without_casts(operand->kids[1]);
    } else if (!op && operand->kind == IR_BINARY && operand->op == folds[fold].op &&
               is_old_value(scope, operand->kids[1])) {
        op = operand->op;
        operand = without_casts(operand->kids[0]);
    }
    const char *cast = TEXT(g, "(%s)", type_spell(scope, type_unqualified(g, assign->type)));
    const bool is_same = operand->type->kind == assign->type->kind &&
                         operand->type->bytes == assign->type->bytes &&
                         operand->type->is_unsigned == assign->type->is_unsigned;
    if (!op || op == folds[fold].op)
        return TEXT(g, "%s%s", is_same ? "" : cast,
                    expression(scope, operand, is_same ? BIND_ASSIGN : BIND_UNARY));
    if (op == OP_SUB && fold == FOLD_SUM)
        return TEXT(g, "-%s%s", is_same ? "" : cast, expression(scope, operand, BIND_POSTFIX));
    const char *old =
        fold_identity(fold) ? fold_identity(fold) : expression_itself(scope, assign->kids[0]).text;
    return TEXT(g, "%s(%s%s %s %s)", cast, cast, old, operator_text(op),
                expression(scope, operand, BIND_UNARY));
}

Phrase fold_atomically(Scope *scope, const IrNode *assign, Fold fold) {
    Generator *g = scope->g;
    const IrType *type = assign->type;
    const char *target = bracket(g, expression_itself(scope, assign->kids[0]), BIND_UNARY),
               *value = contribution(scope, assign, fold);
    if (fold != FOLD_SUM || type->bytes < 4)
        return (Phrase){TEXT(g, "atomic_update(&%s, %s, %s)", target, value, fold_operation(fold)),
                        BIND_POSTFIX};
    const bool is_native = scope_is_device(scope) && (type->kind == TYPE_FLOAT || type->bytes == 4);
    return (Phrase){TEXT(g, "%s(&%s, %s)", is_native ? "atomicAdd" : "atomic_add", target, value),
                    BIND_POSTFIX};
}
