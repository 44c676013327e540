#include "features/ir/ir.h"

#include "base/hash.h"

uint32_t ir_token_spelling(const char *text, size_t length) {
    const uint64_t hash = hash_bytes(HASH_SEED, text, length);
    return (uint32_t)(hash ^ (hash >> 32));
}

bool ir_token_is(const IrToken *token, const char *text) {
    return token->spelling == ir_token_spelling(text, strlen(text));
}

size_t ir_tokens_before(const IrToken *tokens, size_t count, IrPos pos) {
    size_t low = 0, high = count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (ir_pos_before(tokens[middle].pos, pos))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool ir_pos_before(IrPos a, IrPos b) {
    return a.line < b.line || (a.line == b.line && a.column < b.column);
}

const IrVar *ir_root_var(const IrNode *node) {
    for (;;) {
        if (node->kind == IR_MEMBER)
            node = node->kids[0];
        else if (node->kind == IR_INDEX && node->kids[0]->kind == IR_CAST &&
                 node->kids[0]->kids[0]->type->kind == TYPE_ARRAY)
            node = node->kids[0]->kids[0];
        else
            return node->kind == IR_VAR ? node->var : NULL;
    }
}

const char *ir_callee_name(const IrNode *call) {
    return call->kids[0]->kind == IR_FUNCTION ? call->kids[0]->name : NULL;
}

void ir_walk(const IrNode *node, IrVisitor visit, void *context) {
    if (!node || !visit(node, context))
        return;
    for (size_t i = 0; i < node->count; i++)
        ir_walk(node->kids[i], visit, context);
}

static bool find_effect(const IrNode *node, void *context) {
    *(bool *)context |=
        node->kind == IR_OPAQUE || node->kind == IR_ASSIGN || node->kind == IR_CALL || node->kind >= IR_BLOCK;
    return true;
}

bool ir_has_effects(const IrNode *expression) {
    bool found = false;
    ir_walk(expression, find_effect, &found);
    return found;
}

typedef struct {
    size_t min_kids, max_kids;
    size_t required_kids; /* the first so many are expressions, never NULL */
    bool typed, named;
} Shape;

static Shape shape_of(IrKind kind) {
    switch (kind) {
    case IR_OPAQUE:
        return (Shape){0, SIZE_MAX, 0, true, true};
    case IR_INT:
    case IR_STRING:
    case IR_VAR:
        return (Shape){0, 0, 0, true, false};
    case IR_REAL:
    case IR_FUNCTION:
        return (Shape){0, 0, 0, true, true};
    case IR_UNARY:
    case IR_CAST:
    case IR_DEREF:
    case IR_ADDRESS:
        return (Shape){1, 1, 1, true, false};
    case IR_MEMBER:
        return (Shape){1, 1, 1, true, true};
    case IR_BINARY:
    case IR_ASSIGN:
    case IR_INDEX:
        return (Shape){2, 2, 2, true, false};
    case IR_CONDITIONAL:
        return (Shape){3, 3, 3, true, false};
    case IR_CALL:
        return (Shape){1, SIZE_MAX, SIZE_MAX, true, false};
    case IR_LIST:
        return (Shape){0, SIZE_MAX, SIZE_MAX, true, false};
    case IR_BLOCK:
        return (Shape){0, SIZE_MAX, 0, false, false};
    case IR_DECLARE:
    case IR_RETURN:
        return (Shape){1, 1, 0, false, false};
    case IR_IF:
        return (Shape){3, 3, 1, false, false};
    case IR_LOOP:
        return (Shape){LOOP_KID_COUNT, LOOP_KID_COUNT, 0, false, false};
    case IR_SWITCH:
        return (Shape){2, 2, 1, false, false};
    case IR_CASE:
        return (Shape){2, 2, 0, false, false};
    case IR_BREAK:
    case IR_CONTINUE:
        return (Shape){0, 0, 0, false, false};
    case IR_GOTO:
    case IR_LABEL:
        return (Shape){0, 0, 0, false, true};
    }
    return (Shape){1, 0, 0, false, false};
}

static bool is_well_formed(const IrNode *node) {
    const Shape shape = shape_of(node->kind);
    if (node->count < shape.min_kids || node->count > shape.max_kids || (shape.typed && !node->type) ||
        (shape.named && !node->name) || ((node->kind == IR_VAR || node->kind == IR_DECLARE) && !node->var))
        return false;
    for (size_t i = 0; i < node->count && i < shape.required_kids; i++)
        if (!node->kids[i] || !node->kids[i]->type)
            return false;
    return (node->kind != IR_INDEX && node->kind != IR_DEREF) || node->kids[0]->type->kind == TYPE_POINTER;
}

static bool find_malformed(const IrNode *node, void *context) {
    const IrNode **malformed = context;
    if (!*malformed && !is_well_formed(node))
        *malformed = node;
    return !*malformed;
}

bool ir_verify(const IrUnit *unit, Diag *diag) {
    for (size_t i = 0; i < unit->functions.count; i++) {
        const IrFunction *function = unit->functions.items[i];
        const IrNode *malformed = NULL;
        ir_walk(function->body, find_malformed, &malformed);
        if (malformed)
            return DIAG_FAIL(diag, "%s:%d: malformed IR node of kind %d in '%s'", function->file,
                             malformed->pos.line, (int)malformed->kind, function->name);
    }
    return true;
}
