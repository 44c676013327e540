/* Statements. Labels and cases become marks in the block around them. */
#include "features/front/lower.h"

static const IrNode *const none = NULL;

static void append_statement(Lowering *l, CXCursor cursor, Nodes *statements) {
    while (cursor.kind == CXCursor_LabelStmt || cursor.kind == CXCursor_CaseStmt ||
           cursor.kind == CXCursor_DefaultStmt) {
        const Cursors parts = cursor_children(l, cursor);
        IrNode *mark = NULL;
        if (cursor.kind == CXCursor_LabelStmt) {
            mark = node_new(l, IR_LABEL, cursor_pos(cursor), NULL, 0);
            mark->name = cursor_take_string(l->arena, clang_getCursorSpelling(cursor));
        } else {
            mark = node_new(l, IR_CASE, cursor_pos(cursor), NULL, 2, none, none);
            for (size_t i = 0; i < 2 && i + 1 < parts.count; i++)
                mark->kids[i] = lower_expression(l, parts.items[i]);
        }
        VEC_PUSH(&l->scratch, statements, mark);
        if (!parts.count)
            return;
        cursor = parts.items[parts.count - 1];
    }
    if (cursor.kind == CXCursor_DeclStmt) {
        const Cursors declarations = cursor_children(l, cursor);
        for (size_t i = 0; i < declarations.count; i++)
            lower_declaration(l, declarations.items[i], statements);
    } else if (cursor.kind != CXCursor_NullStmt) {
        VEC_PUSH(&l->scratch, statements, lower_statement(l, cursor));
    }
}

IrNode *lower_block(Lowering *l, CXCursor cursor) {
    const bool is_list = cursor.kind == CXCursor_CompoundStmt || cursor.kind == CXCursor_UnexposedStmt;
    const Cursors children = is_list ? cursor_children(l, cursor) : (Cursors){&cursor, 1, 1};
    Nodes statements = {0};
    for (size_t i = 0; i < children.count; i++)
        if (!clang_isAttribute(children.items[i].kind))
            append_statement(l, children.items[i], &statements);
    return node_from_list(l, IR_BLOCK, cursor_pos(cursor), NULL, &statements);
}

static IrNode *new_loop(Lowering *l, CXCursor cursor) {
    IrNode *loop = node_new(l, IR_LOOP, cursor_pos(cursor), NULL, LOOP_KID_COUNT, none, none, none, none);
    loop->end = cursor_end(cursor);
    return loop;
}

/* Absent parts are left out of the children, so a header with some but not all must be read as text. */
static const IrNode *for_loop(Lowering *l, CXCursor cursor, const Cursors *children) {
    IrNode *loop = new_loop(l, cursor);
    const size_t part_count = children->count - 1;
    bool present[3] = {part_count > 0, part_count > 0, part_count > 0};
    if (part_count % 3 != 0 && !(tokens_for_parts(l, cursor, present) &&
                                 (size_t)present[0] + present[1] + present[2] == part_count)) {
        IrNode *unread = node_new(l, IR_OPAQUE, loop->pos, lower_builtin_type(l, TYPE_INT, sizeof(int)), 0);
        unread->name = "a loop header whose parts a macro leaves empty";
        loop->kids[LOOP_CONDITION] = unread;
    } else {
        for (size_t part = 0, next = 0; part < 3; part++)
            if (present[part])
                loop->kids[part] = lower_statement(l, children->items[next++]);
    }
    loop->kids[LOOP_BODY] = lower_block(l, children->items[part_count]);
    return loop;
}

static const IrNode *while_loop(Lowering *l, CXCursor cursor, const Cursors *children) {
    IrNode *loop = new_loop(l, cursor);
    loop->value = cursor.kind == CXCursor_DoStmt;
    loop->kids[LOOP_CONDITION] = lower_expression(l, children->items[loop->value]);
    loop->kids[LOOP_BODY] = lower_block(l, children->items[!loop->value]);
    return loop;
}

static const IrNode *branch(Lowering *l, CXCursor cursor, const Cursors *children) {
    const bool is_if = cursor.kind == CXCursor_IfStmt;
    IrNode *node =
        node_new(l, is_if ? IR_IF : IR_SWITCH, cursor_pos(cursor), NULL, is_if ? 3 : 2, none, none, none);
    node->kids[0] = lower_expression(l, children->items[0]);
    node->kids[1] = lower_block(l, children->items[1]);
    if (is_if && children->count > 2)
        node->kids[2] = lower_statement(l, children->items[2]);
    return node;
}

static const IrNode *lower_control(Lowering *l, CXCursor cursor) {
    const enum CXCursorKind kind = cursor.kind;
    if (kind == CXCursor_CompoundStmt || kind == CXCursor_UnexposedStmt || kind == CXCursor_DeclStmt ||
        kind == CXCursor_NullStmt || kind == CXCursor_LabelStmt || kind == CXCursor_CaseStmt ||
        kind == CXCursor_DefaultStmt)
        return lower_block(l, cursor);
    const IrPos pos = cursor_pos(cursor);
    const Cursors children = cursor_children(l, cursor);
    if (kind == CXCursor_ForStmt && children.count >= 1)
        return for_loop(l, cursor, &children);
    if ((kind == CXCursor_WhileStmt || kind == CXCursor_DoStmt) && children.count == 2)
        return while_loop(l, cursor, &children);
    if ((kind == CXCursor_IfStmt || kind == CXCursor_SwitchStmt) && children.count >= 2)
        return branch(l, cursor, &children);
    if (kind == CXCursor_BreakStmt || kind == CXCursor_ContinueStmt)
        return node_new(l, kind == CXCursor_BreakStmt ? IR_BREAK : IR_CONTINUE, pos, NULL, 0);
    if (kind == CXCursor_ReturnStmt)
        return node_new(l, IR_RETURN, pos, NULL, 1,
                        children.count ? lower_expression(l, children.items[0]) : none);
    if (kind == CXCursor_GotoStmt && children.count == 1) {
        IrNode *jump = node_new(l, IR_GOTO, pos, NULL, 0);
        jump->name = cursor_take_string(l->arena, clang_getCursorSpelling(children.items[0]));
        return jump;
    }
    return lower_opaque(l, cursor,
                        kind == CXCursor_GCCAsmStmt         ? "inline assembly"
                        : kind == CXCursor_IndirectGotoStmt ? "a computed goto"
                                                            : "an unsupported statement");
}

const IrNode *lower_statement(Lowering *l, CXCursor cursor) {
    if (clang_isExpression(cursor.kind))
        return lower_expression(l, cursor);
    if (!lower_enter(l))
        return lower_opaque(l, cursor, "code nested past the limit");
    const IrNode *node = lower_control(l, cursor);
    l->nesting--;
    return node;
}
