/* A struct's initialiser list hides which field gets which value. Those that may be sizes are assigned again,
   by name, after the declaration. */
#include "features/front/lower.h"

typedef struct {
    bool assigns, is_repeatable;
} Purity;

static bool check_purity(const IrNode *node, void *context) {
    Purity *purity = context;
    purity->assigns |= node->kind == IR_ASSIGN;
    purity->is_repeatable &=
        node->kind == IR_INT || node->kind == IR_CAST || node->kind == IR_UNARY || node->kind == IR_BINARY ||
        (node->kind == IR_VAR &&
         (node->var->type->is_const || (node->var->storage < STORAGE_STATIC && !node->var->address_taken)));
    return true;
}

static Purity purity_of(const IrNode *node) {
    Purity purity = {.is_repeatable = true};
    ir_walk(node, check_purity, &purity);
    return purity;
}

static Cursors fields_of(Lowering *l, CXCursor declaration) {
    Cursors fields = cursor_children(
        l, clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(declaration))));
    for (size_t i = 0; i < fields.count; i++) /* a nested definition or a bit-field upsets the count */
        if (fields.items[i].kind != CXCursor_FieldDecl || clang_Cursor_isBitField(fields.items[i]))
            fields.count = i;
    return fields;
}

/* The index of the field that the item is for, given that of the one before; past the last if it isn't plain.
 */
static size_t field_for(Lowering *l, const Cursors *fields, CXCursor item, size_t next) {
    if (item.kind != CXCursor_UnexposedExpr || clang_getCursorType(item).kind != CXType_Void)
        return next;
    const Cursors parts = cursor_children(l, item);
    size_t index = parts.count == 2 ? 0 : fields->count;
    while (index < fields->count &&
           !clang_equalCursors(fields->items[index], clang_getCursorReferenced(parts.items[0])))
        index++;
    return index;
}

void lower_field_values(Lowering *l, CXCursor declaration, const IrNode *declare, Nodes *statements) {
    const IrNode *list = declare->kids[0];
    const IrVar *var = declare->var;
    if (!list || list->kind != IR_LIST || var->type->kind != TYPE_RECORD || var->type->is_union ||
        purity_of(list).assigns)
        return;
    const Cursors fields = fields_of(l, declaration),
                  items = cursor_children(l, clang_Cursor_getVarDeclInitializer(declaration));
    for (size_t i = 0, field = 0; i < items.count && items.count == list->count; i++, field++) {
        field = field_for(l, &fields, items.items[i], field);
        const IrType *type =
            field < fields.count ? lower_type(l, clang_getCursorType(fields.items[field])) : NULL;
        const IrNode *value = list->kids[i];
        if (!type || (!ir_type_is_scalar(type) && value->kind != IR_LIST))
            return; /* without its braces, a member takes an unknown number of items */
        if (type->kind != TYPE_INT || value->type->kind != TYPE_INT || !purity_of(value).is_repeatable)
            continue;
        IrNode *whole = node_new(l, IR_VAR, declare->pos, var->type, 0);
        whole->var = var;
        IrNode *member = node_new(l, IR_MEMBER, declare->pos, type, 1, whole);
        member->name = cursor_take_string(l->arena, clang_getCursorSpelling(fields.items[field]));
        member->value = clang_Cursor_getOffsetOfField(fields.items[field]) / 8;
        if (type->bytes != value->type->bytes || type->is_unsigned != value->type->is_unsigned)
            value = node_new(l, IR_CAST, value->pos, type, 1, value);
        const IrNode *assign = node_new(l, IR_ASSIGN, declare->pos, type, 2, member, value);
        if (l->in_detail)
            detail_of_node(l, assign)->is_implied = true;
        VEC_PUSH(&l->scratch, statements, assign);
    }
}
