/* Expressions. Pointer and array types are derived from the operands, because libclang's own lack variable
   lengths and show an array parameter as an array. */
#include "features/front/lower.h"

#include <string.h>

static const IrType *type_of(Lowering *l, CXCursor cursor) {
    return lower_type(l, clang_getCursorType(cursor));
}

bool lower_enter(Lowering *l) {
    l->too_deep |= l->nesting >= IR_MAX_NESTING;
    if (l->nesting >= IR_MAX_NESTING)
        return false;
    l->nesting++;
    return true;
}

static const IrNode *opaque_of(Lowering *l, CXCursor cursor, const char *what, const Nodes *kids) {
    IrNode *node = node_from_list(l, IR_OPAQUE, cursor_pos(cursor), type_of(l, cursor), kids);
    node->name = what;
    return node;
}

const IrNode *lower_opaque(Lowering *l, CXCursor cursor, const char *what) {
    const Cursors children = l->nesting < IR_MAX_NESTING ? cursor_children(l, cursor) : (Cursors){0};
    Nodes kids = {0};
    for (size_t i = 0; i < children.count; i++)
        if (clang_isExpression(children.items[i].kind) || clang_isStatement(children.items[i].kind))
            VEC_PUSH(&l->scratch, &kids, lower_statement(l, children.items[i]));
    return opaque_of(l, cursor, what, &kids);
}

static const IrNode *integer(Lowering *l, IrPos pos, const IrType *type, int64_t value) {
    IrNode *node = node_new(l, IR_INT, pos, type, 0);
    node->value = value;
    return node;
}

static const IrNode *variable(Lowering *l, IrPos pos, const IrVar *var) {
    IrNode *node = node_new(l, IR_VAR, pos, var->type, 0);
    node->var = var;
    return node;
}

/* NULL unless the compiler can fold the expression to a number. */
static const IrNode *constant(Lowering *l, CXCursor cursor) {
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    if (!result)
        return NULL;
    const IrNode *folded = NULL;
    if (clang_EvalResult_getKind(result) == CXEval_Int) {
        folded = integer(l, cursor_pos(cursor), type_of(l, cursor), clang_EvalResult_getAsLongLong(result));
    } else if (clang_EvalResult_getKind(result) == CXEval_Float) {
        IrNode *real = node_new(l, IR_REAL, cursor_pos(cursor), type_of(l, cursor), 0);
        real->name = arena_printf(l->arena, "%.15g", clang_EvalResult_getAsDouble(result));
        if (l->in_detail) /* every digit, should the literal's own text be out of reach */
            detail_of_node(l, real)->text = arena_printf(
                l->arena, "%a%s", clang_EvalResult_getAsDouble(result), real->type->bytes == 4 ? "f" : "");
        folded = real;
    }
    clang_EvalResult_dispose(result);
    return folded;
}

static const IrNode *function_name(Lowering *l, CXCursor cursor, CXCursor declaration) {
    IrNode *node =
        node_new(l, IR_FUNCTION, cursor_pos(cursor), lower_pointer_to(l, type_of(l, declaration)), 0);
    node->name = cursor_take_string(l->arena, clang_getCursorSpelling(declaration));
    if (l->in_detail)
        detail_of_function(l, declaration, node);
    lower_queue_function(l, declaration);
    return node;
}

static const IrNode *reference(Lowering *l, CXCursor cursor) {
    const CXCursor declaration = clang_getCursorReferenced(cursor);
    if (declaration.kind == CXCursor_VarDecl || declaration.kind == CXCursor_ParmDecl)
        return variable(l, cursor_pos(cursor), lower_var(l, declaration));
    if (declaration.kind == CXCursor_EnumConstantDecl)
        return integer(l, cursor_pos(cursor), type_of(l, cursor),
                       clang_getEnumConstantDeclValue(declaration));
    if (declaration.kind != CXCursor_FunctionDecl)
        return lower_opaque(l, cursor, "an unresolved name");
    const IrNode *node = function_name(l, cursor, declaration);
    VEC_PUSH(l->arena, &l->unit->callbacks, node->name);
    return node;
}

static const IrNode *convert(Lowering *l, const IrNode *operand, const IrType *type) {
    const IrType *from = operand->type;
    if (from->kind == TYPE_ARRAY)
        return node_new(l, IR_CAST, operand->pos, lower_pointer_to(l, from->target), 1, operand);
    if (type->kind == TYPE_ARRAY) /* a parameter's type, as written */
        type = lower_pointer_to(l, type->target);
    if (from->kind == type->kind && (from->kind == TYPE_POINTER || from->kind == TYPE_RECORD ||
                                     (from->bytes == type->bytes && from->is_unsigned == type->is_unsigned)))
        return operand;
    return node_new(l, IR_CAST, operand->pos, type, 1, operand);
}

/* Runs `statements` and then yields `value`. */
static const IrNode *sequence(Lowering *l, Nodes *statements, const IrNode *value) {
    if (!statements->count)
        return value;
    VEC_PUSH(&l->scratch, statements, value);
    return node_from_list(l, IR_BLOCK, value->pos, value->type, statements);
}

/* Gives `value` a name, so that it can be used twice or have its address taken. */
static const IrNode *temporary(Lowering *l, const IrNode *value, const IrType *type, Nodes *statements) {
    IrNode *declare = node_new(l, IR_DECLARE, value->pos, NULL, 1, value);
    declare->var = lower_hidden_var(l, "temporary", type);
    VEC_PUSH(&l->scratch, statements, declare);
    return variable(l, value->pos, declare->var);
}

static const IrNode *address_of(Lowering *l, IrPos pos, const IrNode *object) {
    if (object->kind == IR_FUNCTION)
        return object;
    const IrVar *var = ir_root_var(object);
    if (var)
        l->unit->vars.items[var->id]->address_taken = true;
    return node_new(l, IR_ADDRESS, pos, lower_pointer_to(l, object->type), 1, object);
}

static const IrNode *dereference(Lowering *l, CXCursor cursor, const IrNode *pointer) {
    if (pointer->type->kind != TYPE_POINTER)
        return opaque_of(l, cursor, "an invalid dereference", &(Nodes){&pointer, 1, 1});
    if (pointer->type->target->kind == TYPE_FUNCTION)
        return pointer;
    return node_new(l, IR_DEREF, pointer->pos, pointer->type->target, 1, pointer);
}

static const IrNode *assignment(Lowering *l, IrOp op, const IrNode *target, const IrNode *source,
                                bool yields_old) {
    const IrVar *var = ir_root_var(target);
    if (var)
        l->unit->vars.items[var->id]->is_assigned = true;
    IrNode *node = node_new(l, IR_ASSIGN, target->pos, target->type, 2, target, source);
    node->op = op;
    node->value = yields_old;
    return node;
}

static const IrNode *unary(Lowering *l, CXCursor cursor, const IrNode *operand) {
    const enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(cursor);
    if (kind >= CXUnaryOperator_PostInc && kind <= CXUnaryOperator_PreDec) {
        const bool up = kind == CXUnaryOperator_PostInc || kind == CXUnaryOperator_PreInc;
        return assignment(l, up ? OP_ADD : OP_SUB, operand,
                          integer(l, operand->pos, lower_builtin_type(l, TYPE_INT, sizeof(int)), 1),
                          kind <= CXUnaryOperator_PostDec);
    }
    if (kind == CXUnaryOperator_AddrOf)
        return address_of(l, operand->pos, operand);
    if (kind == CXUnaryOperator_Deref)
        return dereference(l, cursor, operand);
    if (kind == CXUnaryOperator_Plus || kind == CXUnaryOperator_Extension)
        return operand;
    if (kind != CXUnaryOperator_Minus && kind != CXUnaryOperator_Not && kind != CXUnaryOperator_LNot)
        return opaque_of(l, cursor, "a part of a complex number", &(Nodes){&operand, 1, 1});
    IrNode *node = node_new(l, IR_UNARY, operand->pos, type_of(l, cursor), 1, operand);
    node->op = kind == CXUnaryOperator_Minus ? OP_NEGATE
               : kind == CXUnaryOperator_Not ? OP_COMPLEMENT
                                             : OP_NOT;
    return node;
}

static const IrOp binary_ops[CXBinaryOperator_Comma + 1] = {
    [CXBinaryOperator_Mul] = OP_MUL,
    [CXBinaryOperator_MulAssign] = OP_MUL,
    [CXBinaryOperator_Div] = OP_DIV,
    [CXBinaryOperator_DivAssign] = OP_DIV,
    [CXBinaryOperator_Rem] = OP_REM,
    [CXBinaryOperator_RemAssign] = OP_REM,
    [CXBinaryOperator_Add] = OP_ADD,
    [CXBinaryOperator_AddAssign] = OP_ADD,
    [CXBinaryOperator_Sub] = OP_SUB,
    [CXBinaryOperator_SubAssign] = OP_SUB,
    [CXBinaryOperator_Shl] = OP_SHL,
    [CXBinaryOperator_ShlAssign] = OP_SHL,
    [CXBinaryOperator_Shr] = OP_SHR,
    [CXBinaryOperator_ShrAssign] = OP_SHR,
    [CXBinaryOperator_And] = OP_AND,
    [CXBinaryOperator_AndAssign] = OP_AND,
    [CXBinaryOperator_Xor] = OP_XOR,
    [CXBinaryOperator_XorAssign] = OP_XOR,
    [CXBinaryOperator_Or] = OP_OR,
    [CXBinaryOperator_OrAssign] = OP_OR,
    [CXBinaryOperator_LT] = OP_LT,
    [CXBinaryOperator_GT] = OP_GT,
    [CXBinaryOperator_LE] = OP_LE,
    [CXBinaryOperator_GE] = OP_GE,
    [CXBinaryOperator_EQ] = OP_EQ,
    [CXBinaryOperator_NE] = OP_NE,
    [CXBinaryOperator_LAnd] = OP_LOGICAL_AND,
    [CXBinaryOperator_LOr] = OP_LOGICAL_OR,
    [CXBinaryOperator_Comma] = OP_COMMA,
};

static const IrNode *binary(Lowering *l, CXCursor cursor, const IrNode *left, const IrNode *right) {
    const enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(cursor);
    const IrOp op = binary_ops[kind];
    if (kind >= CXBinaryOperator_Assign && kind <= CXBinaryOperator_OrAssign)
        return assignment(l, op, left, right, false);
    const IrType *type = type_of(l, cursor);
    if (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY)
        type = op != OP_COMMA && left->type->kind == TYPE_POINTER ? left->type : right->type;
    IrNode *node = node_new(l, IR_BINARY, left->pos, type, 2, left, right);
    node->op = op;
    return node;
}

static const IrNode *subscript(Lowering *l, CXCursor cursor, const IrNode *first, const IrNode *second) {
    if (first->type->kind == TYPE_POINTER)
        return node_new(l, IR_INDEX, first->pos, first->type->target, 2, first, second);
    if (second->type->kind == TYPE_POINTER)
        return node_new(l, IR_INDEX, first->pos, second->type->target, 2, second, first);
    return opaque_of(l, cursor, "a vector subscript", &(Nodes){(const IrNode *[]){first, second}, 2, 2});
}

static const IrNode *member(Lowering *l, CXCursor cursor, CXCursor base) {
    const CXCursor field = clang_getCursorReferenced(cursor);
    const char *name = cursor_take_string(l->arena, clang_getCursorSpelling(field));
    const IrNode *record = lower_expression(l, base);
    CXType record_type = clang_getCanonicalType(clang_getCursorType(base));
    if (record->type->kind == TYPE_POINTER) {
        record = dereference(l, cursor, record);
        record_type = record_type.kind == CXType_Pointer ? clang_getPointeeType(record_type)
                                                         : clang_getArrayElementType(record_type);
    }
    /* libclang skips the anonymous struct or union that a field may sit in; only the outer record knows. */
    const bool nested = clang_Cursor_isAnonymousRecordDecl(clang_getCursorSemanticParent(field));
    const long long offset_bits =
        nested ? clang_Type_getOffsetOf(record_type, name) : clang_Cursor_getOffsetOfField(field);
    if (offset_bits < 0)
        return opaque_of(l, cursor, "a field of unknown position", &(Nodes){&record, 1, 1});
    if (nested) {
        const IrType *bytes = lower_pointer_to(l, lower_builtin_type(l, TYPE_OTHER, 0));
        record = dereference(l, cursor,
                             node_new(l, IR_CAST, record->pos, bytes, 1, address_of(l, record->pos, record)));
    }
    IrNode *node = node_new(l, IR_MEMBER, record->pos, type_of(l, field), 1, record);
    node->name = name;
    node->value = offset_bits / 8;
    node->op = clang_Cursor_isBitField(field) ? OP_AND : OP_NONE;
    return node;
}

static bool is_same_place(CXCursor a, CXCursor b) {
    return clang_equalLocations(clang_getCursorLocation(a), clang_getCursorLocation(b));
}

static const IrNode *callee(Lowering *l, CXCursor cursor, int64_t *flags) {
    CXCursor inner = cursor;
    while (inner.kind == CXCursor_UnexposedExpr || inner.kind == CXCursor_ParenExpr) {
        const Cursors children = cursor_children(l, inner);
        if (children.count != 1)
            break;
        inner = children.items[0];
    }
    const CXCursor declaration = clang_getCursorReferenced(inner);
    if (inner.kind != CXCursor_DeclRefExpr || declaration.kind != CXCursor_FunctionDecl)
        return lower_expression(l, cursor);
    if (strstr(cursor_take_string(&l->scratch, clang_getTypeSpelling(clang_getCursorType(declaration))),
               "noreturn"))
        *flags |= CALL_NO_RETURN;
    const bool inspect = clang_Cursor_hasAttrs(declaration) && !clang_isCursorDefinition(declaration);
    const Cursors attributes = inspect ? cursor_children(l, declaration) : (Cursors){0};
    for (size_t i = 0; i < attributes.count; i++)
        if (attributes.items[i].kind == CXCursor_ConstAttr)
            *flags |= CALL_CONST;
    return function_name(l, inner, declaration);
}

static IrNode *with_operands(Lowering *l, IrKind kind, CXCursor cursor, const Cursors *children, Nodes kids) {
    for (size_t i = kids.count; i < children->count; i++)
        if (clang_isExpression(children->items[i].kind))
            VEC_PUSH(&l->scratch, &kids, lower_expression(l, children->items[i]));
    return node_from_list(l, kind, cursor_pos(cursor), type_of(l, cursor), &kids);
}

static const IrNode *call(Lowering *l, CXCursor cursor, const Cursors *children) {
    int64_t flags = 0;
    Nodes kids = {0};
    VEC_PUSH(&l->scratch, &kids, callee(l, children->items[0], &flags));
    IrNode *node = with_operands(l, IR_CALL, cursor, children, kids);
    node->value = flags;
    return node;
}

static const IrNode *conditional(Lowering *l, CXCursor cursor, const IrNode *condition, const IrNode *then,
                                 const IrNode *otherwise) {
    const IrType *type = then->type->kind == TYPE_POINTER ? then->type : type_of(l, cursor);
    return node_new(l, IR_CONDITIONAL, condition->pos, type, 3, condition, then, otherwise);
}

static const IrNode *cast(Lowering *l, CXCursor cursor, CXCursor operand) {
    Nodes lengths = {0};
    const IrType *type = lower_written_type(l, cursor, operand, &lengths);
    const IrNode *value = lower_expression(l, operand);
    return sequence(l, &lengths, node_new(l, IR_CAST, value->pos, type, 1, value));
}

static const IrNode *compound_literal(Lowering *l, CXCursor cursor, CXCursor list) {
    Nodes statements = {0};
    const IrNode *object = temporary(l, lower_expression(l, list), type_of(l, cursor), &statements);
    return dereference(l, cursor, sequence(l, &statements, address_of(l, object->pos, object)));
}

/* libclang has no kinds for these: implicit conversions, `a ?: b`, designators, va_arg, offsetof, atomics. */
static const IrNode *unexposed(Lowering *l, CXCursor cursor, const Cursors *children) {
    const CXCursor *kids = children->items;
    const bool shares_start = children->count && is_same_place(cursor, kids[0]);
    if (children->count == 1 && shares_start && clang_isExpression(kids[0].kind))
        return convert(l, lower_expression(l, kids[0]), type_of(l, cursor));
    if (children->count == 4 && is_same_place(kids[0], kids[1]) && is_same_place(kids[0], kids[2])) {
        Nodes statements = {0};
        const IrNode *first = lower_expression(l, kids[0]);
        first = temporary(l, first, first->type, &statements);
        return sequence(l, &statements,
                        conditional(l, cursor, first, convert(l, first, type_of(l, cursor)),
                                    lower_expression(l, kids[3])));
    }
    const IrNode *folded = constant(l, cursor);
    return folded ? folded
                  : lower_opaque(l, cursor, "a compiler built-in, such as va_arg or an atomic operation");
}

static const IrNode *initialiser_list(Lowering *l, CXCursor cursor, Cursors *children) {
    bool designated = false;
    for (size_t i = 0; i < children->count; i++) {
        const CXCursor item = children->items[i];
        if (item.kind != CXCursor_UnexposedExpr || clang_getCursorType(item).kind != CXType_Void)
            continue;
        const Cursors parts = cursor_children(l, item);
        designated = true;
        children->items[i] = parts.count ? parts.items[parts.count - 1] : item;
    }
    IrNode *list = with_operands(l, IR_LIST, cursor, children, (Nodes){0});
    list->value = designated;
    return list;
}

/* _Generic lists its subject and then every choice; the chosen one has the result's type. */
static const IrNode *generic_selection(Lowering *l, CXCursor cursor, const Cursors *children) {
    size_t matches = 0, chosen = 0;
    for (size_t i = 1; i < children->count; i++)
        if (clang_isExpression(children->items[i].kind) &&
            clang_equalTypes(clang_getCursorType(children->items[i]), clang_getCursorType(cursor))) {
            matches++;
            chosen = i;
        }
    return matches == 1 ? lower_expression(l, children->items[chosen]) : lower_opaque(l, cursor, "_Generic");
}

/* sizeof of a variable-length array: a value, and the effects of any assignment or call in the length. */
static const IrNode *variable_size(Lowering *l, CXCursor cursor) {
    IrNode *name = node_new(l, IR_FUNCTION, cursor_pos(cursor), type_of(l, cursor), 0);
    name->name = "sizeof";
    const IrNode *operands = lower_opaque(l, cursor, "a sizeof with side effects");
    for (size_t i = 0; i < operands->count; i++)
        if (ir_has_effects(operands->kids[i]))
            return operands;
    const IrNode *size = node_new(l, IR_CALL, name->pos, name->type, 1, name);
    if (l->in_detail)
        detail_of_variable_size(l, cursor, size, operands);
    return size;
}

static const IrNode *lower_parent(Lowering *l, CXCursor cursor, Cursors *children) {
    const CXCursor *kids = children->items;
    const CXCursor last = kids[children->count - 1];
    if (cursor.kind == CXCursor_ParenExpr)
        return lower_expression(l, last);
    if (cursor.kind == CXCursor_UnaryOperator)
        return unary(l, cursor, lower_expression(l, last));
    if (cursor.kind == CXCursor_MemberRefExpr)
        return member(l, cursor, kids[0]);
    if (cursor.kind == CXCursor_CallExpr)
        return call(l, cursor, children);
    if (cursor.kind == CXCursor_CStyleCastExpr)
        return cast(l, cursor, last);
    if (cursor.kind == CXCursor_CompoundLiteralExpr)
        return compound_literal(l, cursor, last);
    if (cursor.kind == CXCursor_GenericSelectionExpr)
        return generic_selection(l, cursor, children);
    if (cursor.kind == CXCursor_StmtExpr) {
        IrNode *block = lower_block(l, last);
        block->type = type_of(l, cursor);
        return block;
    }
    const bool is_binary =
        cursor.kind == CXCursor_BinaryOperator || cursor.kind == CXCursor_CompoundAssignOperator;
    if ((is_binary || cursor.kind == CXCursor_ArraySubscriptExpr) && children->count == 2) {
        const IrNode *first = lower_expression(l, kids[0]);
        return (is_binary ? binary : subscript)(l, cursor, first, lower_expression(l, last));
    }
    if (cursor.kind == CXCursor_ConditionalOperator && children->count == 3) {
        const IrNode *condition = lower_expression(l, kids[0]);
        const IrNode *then = lower_expression(l, kids[1]);
        return conditional(l, cursor, condition, then, lower_expression(l, last));
    }
    return lower_opaque(l, cursor, "an unsupported expression");
}

static const IrNode *lower_any(Lowering *l, CXCursor cursor) {
    if (cursor.kind == CXCursor_DeclRefExpr)
        return reference(l, cursor);
    if (cursor.kind == CXCursor_StringLiteral)
        return node_new(l, IR_STRING, cursor_pos(cursor), type_of(l, cursor), 0);
    if (cursor.kind == CXCursor_ImaginaryLiteral) {
        IrNode *unit = node_new(l, IR_REAL, cursor_pos(cursor), type_of(l, cursor), 0);
        unit->name = arena_printf(l->arena, "imaginary.%d.%d", unit->pos.line, unit->pos.column);
        return unit;
    }
    if (cursor.kind == CXCursor_IntegerLiteral || cursor.kind == CXCursor_FloatingLiteral ||
        cursor.kind == CXCursor_CharacterLiteral || cursor.kind == CXCursor_UnaryExpr ||
        cursor.kind == CXCursor_CXXBoolLiteralExpr) {
        const IrNode *folded = constant(l, cursor);
        return folded ? folded : variable_size(l, cursor);
    }
    Cursors children = cursor_children(l, cursor);
    if (cursor.kind == CXCursor_UnexposedExpr)
        return unexposed(l, cursor, &children);
    if (cursor.kind == CXCursor_InitListExpr)
        return initialiser_list(l, cursor, &children);
    return children.count ? lower_parent(l, cursor, &children)
                          : lower_opaque(l, cursor, "an unsupported expression");
}

const IrNode *lower_expression(Lowering *l, CXCursor cursor) {
    if (!lower_enter(l))
        return lower_opaque(l, cursor, "code nested past the limit");
    const IrNode *node = lower_any(l, cursor);
    if (l->in_detail)
        detail_of_expression(l, cursor, node);
    l->nesting--;
    return node;
}
