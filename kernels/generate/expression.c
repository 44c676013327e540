/* Expressions as C++ that means what the C did. */
#include "kernels/generate/plan.h"

#include <inttypes.h>
#include <string.h>

static const struct {
    const char *text;
    Binding binding;
} operators[] = {
    [OP_NONE] = {"", BIND_ASSIGN},       [OP_ADD] = {"+", BIND_SUM},      [OP_SUB] = {"-", BIND_SUM},
    [OP_MUL] = {"*", BIND_PRODUCT},      [OP_DIV] = {"/", BIND_PRODUCT},  [OP_REM] = {"%", BIND_PRODUCT},
    [OP_SHL] = {"<<", BIND_SHIFT},       [OP_SHR] = {">>", BIND_SHIFT},   [OP_AND] = {"&", BIND_BITS},
    [OP_OR] = {"|", BIND_BITS},          [OP_XOR] = {"^", BIND_BITS},     [OP_LT] = {"<", BIND_ORDER},
    [OP_LE] = {"<=", BIND_ORDER},        [OP_GT] = {">", BIND_ORDER},     [OP_GE] = {">=", BIND_ORDER},
    [OP_EQ] = {"==", BIND_EQUALITY},     [OP_NE] = {"!=", BIND_EQUALITY}, [OP_LOGICAL_AND] = {"&&", BIND_AND},
    [OP_LOGICAL_OR] = {"||", BIND_OR},   [OP_COMMA] = {",", BIND_COMMA},  [OP_NEGATE] = {"-", BIND_UNARY},
    [OP_COMPLEMENT] = {"~", BIND_UNARY}, [OP_NOT] = {"!", BIND_UNARY},
};

const char *operator_text(IrOp op) {
    return operators[op].text;
}

const char *bracket(Generator *g, Phrase phrase, Binding loosest) {
    return phrase.binding > loosest ? TEXT(g, "(%s)", phrase.text) : phrase.text;
}

static bool is_implicit_cast(const IrNode *node) {
    return node->kind == IR_CAST && !(node->detail && node->detail->type);
}

const IrNode *without_casts(const IrNode *node) {
    while (is_implicit_cast(node))
        node = node->kids[0];
    return node;
}

static bool is_null(const IrNode *node) {
    while (node->kind == IR_CAST && node->type->kind == TYPE_POINTER)
        node = node->kids[0];
    return node->kind == IR_INT && !node->value;
}

static Phrase integer(Scope *scope, const IrNode *node) {
    Generator *g = scope->g;
    if (node->detail && node->detail->type && node->detail->type->kind != TYPE_OTHER) {
        type_complete(scope, node->detail->type);
        return (Phrase){TEXT(g, "sizeof(%s)", type_spell(scope, type_unqualified(g, node->detail->type))),
                        BIND_POSTFIX};
    }
    const char *width = node->type->bytes > 4 ? "LL" : "";
    if (node->type->is_unsigned && node->type->bytes >= 4)
        return (Phrase){TEXT(g, "%" PRIu64 "U%s",
                             node->type->bytes > 4 ? (uint64_t)node->value : (uint32_t)node->value, width),
                        BIND_POSTFIX};
    if (node->value == INT64_MIN || (node->value == INT32_MIN && !*width))
        return (Phrase){TEXT(g, "%" PRId64 "%s - 1", node->value + 1, width), BIND_SUM};
    return (Phrase){TEXT(g, "%" PRId64 "%s", node->value, width),
                    node->value < 0 ? BIND_UNARY : BIND_POSTFIX};
}

static const IrType *canonical(Generator *g, const IrType *type) {
    IrType plain = *type;
    plain.alias = NULL;
    plain.target = type->target ? canonical(g, type->target) : NULL;
    return arena_copy(g->arena, &plain, 1, sizeof plain);
}

static bool converts_by_itself(Scope *scope, const IrType *from, const IrType *to) {
    Generator *g = scope->g;
    if ((from->is_const || ir_type_element(from)->is_const) && !to->is_const &&
        !ir_type_element(to)->is_const)
        return false;
    if (to->kind == TYPE_VOID)
        return from->kind != TYPE_FUNCTION;
    const char *given = type_spell(scope, type_pointer_to(g, type_unqualified(g, canonical(g, from))));
    return strcmp(given, type_spell(scope, type_pointer_to(g, type_unqualified(g, canonical(g, to))))) == 0;
}

const char *expression_as(Scope *scope, const IrNode *node, const IrType *type) {
    Generator *g = scope->g;
    type = type_decayed(g, type);
    if (type->kind != TYPE_POINTER || node->type->kind != TYPE_POINTER || is_null(node))
        return expression(scope, node, BIND_ASSIGN);
    const bool is_string = without_casts(node)->kind == IR_STRING;
    if (is_string ? type->target->is_const : converts_by_itself(scope, node->type->target, type->target))
        return expression(scope, node, BIND_ASSIGN);
    return TEXT(g, "(%s)%s", type_spell(scope, type_unqualified(g, type)),
                expression(scope, node, BIND_UNARY));
}

static Phrase phrase_of(Scope *scope, const IrNode *node);

static Phrase cast(Scope *scope, const IrNode *node) {
    Generator *g = scope->g;
    const IrNode *operand = node->kids[0];
    if (node->type->kind == TYPE_POINTER && is_null(node) &&
        (is_implicit_cast(node) || node->type->target->kind == TYPE_VOID))
        return (Phrase){"NULL", BIND_POSTFIX};
    const bool changes_sort = (node->type->kind == TYPE_POINTER) != (operand->type->kind == TYPE_POINTER) &&
                              operand->type->kind != TYPE_ARRAY && node->type->kind != TYPE_BOOL;
    if (is_implicit_cast(node) && !changes_sort)
        return phrase_of(scope, operand);
    const bool is_written =
        !is_implicit_cast(node) && !(node->type->target && type_is_variable(node->type->target));
    const char *type = type_spell(scope, type_unqualified(g, is_written ? node->detail->type : node->type));
    const bool narrows_pointer =
        operand->type->kind == TYPE_POINTER && node->type->kind == TYPE_INT && node->type->bytes < 8;
    return (Phrase){
        TEXT(g, "(%s)%s%s", type, narrows_pointer ? "(size_t)" : "", expression(scope, operand, BIND_UNARY)),
        BIND_UNARY};
}

static void check_pointer_arithmetic(Scope *scope, const IrNode *node, const IrType *type) {
    if (type->kind != TYPE_POINTER || (node->op != OP_ADD && node->op != OP_SUB))
        return;
    type_complete(scope, type->target);
    if (type_is_variable(type->target))
        refuse(scope->g, scope->function, node->pos,
               "it moves a pointer to rows of variable length; write &a[i] in place of a + i");
}

static Phrase binary(Scope *scope, const IrNode *node) {
    const IrNode *left = node->kids[0], *right = node->kids[1];
    const Binding binding = operators[node->op].binding;
    check_pointer_arithmetic(scope, node, left->type->kind == TYPE_POINTER ? left->type : right->type);
    if (node->type->kind == TYPE_POINTER && node->op == OP_ADD && left->type->kind == TYPE_POINTER)
        return subscript_phrase(scope, node);
    /* Operators that few readers rank by heart get brackets around their operands. */
    const Binding operands = binding == BIND_SHIFT || binding == BIND_BITS ? BIND_UNARY
                             : binding == BIND_AND || binding == BIND_OR   ? BIND_EQUALITY
                             : binding == BIND_EQUALITY                    ? BIND_SHIFT
                                                                           : binding - 1;
    const IrNode *first = without_casts(left);
    const bool chains =
        binding <= BIND_SUM || (first->kind == IR_BINARY && first->op == node->op && binding >= BIND_BITS);
    const char *before = expression(scope, left, chains ? binding : operands);
    return (Phrase){TEXT(scope->g, "%s%s%s %s", before, node->op == OP_COMMA ? "" : " ",
                         operators[node->op].text, expression(scope, right, operands)),
                    binding};
}

/* Host code changes an element that lives on the GPU. */
static Phrase assignment_across(Scope *scope, const IrNode *node) {
    Generator *g = scope->g;
    if (ir_has_effects(node->kids[0]) && node->op != OP_NONE)
        refuse(g, scope->function, node->pos,
               "it updates '%s' between kernels, and that subscript has side effects",
               ir_text(g->arena, node->kids[0]));
    const char *place = expression_itself(scope, node->kids[0]).text;
    if (node->op == OP_NONE)
        return (Phrase){TEXT(g, "gpu.set(%s, %s)", place, expression_as(scope, node->kids[1], node->type)),
                        BIND_POSTFIX};
    const char *update = TEXT(g, "gpu.set(%s, gpu.get(%s) %s %s)", place, place, operators[node->op].text,
                              expression(scope, node->kids[1], BIND_UNARY));
    return node->value
               ? (Phrase){TEXT(g, "[&] { const auto old = gpu.get(%s); %s; return old; }()", place, update),
                          BIND_POSTFIX}
               : (Phrase){update, BIND_POSTFIX};
}

static Phrase assignment(Scope *scope, const IrNode *node) {
    Generator *g = scope->g;
    const IrNode *target = node->kids[0], *source = node->kids[1];
    const Mark *mark = thread_mark(scope, target);
    if (mark && mark->kind == MARK_ATOMIC && !scope->kernel->skips_atomics)
        return fold_atomically(scope, node, mark->fold);
    if (host_mark(scope, target) == HOST_ELEMENT)
        return assignment_across(scope, node);
    check_pointer_arithmetic(scope, node, target->type);
    const char *op = operators[node->op].text;
    if (source->kind == IR_INT && !source->detail && (node->op == OP_ADD || node->op == OP_SUB) &&
        source->value == 1 && target->type->kind != TYPE_BOOL)
        return node->value
                   ? (Phrase){TEXT(g, "%s%s%s", expression(scope, target, BIND_POSTFIX), op, op),
                              BIND_POSTFIX}
                   : (Phrase){TEXT(g, "%s%s%s", op, op, expression(scope, target, BIND_UNARY)), BIND_UNARY};
    const char *place = expression(scope, target, BIND_UNARY);
    return (Phrase){TEXT(g, "%s %s= %s", place, op, expression_as(scope, source, node->type)), BIND_ASSIGN};
}

static Phrase conditional(Scope *scope, const IrNode *node) {
    const char *parts[3];
    for (size_t i = 0; i < 3; i++) {
        const IrNode *kid = node->kids[i];
        const bool is_pointer = i && node->type->kind == TYPE_POINTER && kid->type->kind == TYPE_POINTER &&
                                kid->type->target->kind == TYPE_VOID && !is_null(kid) &&
                                !is_null(node->kids[1]);
        parts[i] = is_pointer ? expression_as(scope, kid, node->type)
                              : expression(scope, kid, i == 2 ? BIND_CHOICE : BIND_OR);
    }
    return (Phrase){TEXT(scope->g, "%s ? %s : %s", parts[0], parts[1], parts[2]), BIND_CHOICE};
}

static Phrase member(Scope *scope, const IrNode *node) {
    Generator *g = scope->g;
    const IrNode *record = node->kids[0];
    if (!record->type->record)
        return (Phrase){refuse(g, scope->function, node->pos,
                               "'%s' is in an anonymous struct or union; give that a name", node->name),
                        0};
    type_complete(scope, record->type);
    if (node->type->kind != TYPE_POINTER && node->type->kind != TYPE_ARRAY)
        type_spell(scope, node->type); /* refuses one that CUDA lacks */
    const bool is_arrow = record->kind == IR_DEREF && record->kids[0]->kind != IR_BLOCK;
    return (Phrase){TEXT(g, "%s%s%s", expression(scope, is_arrow ? record->kids[0] : record, BIND_POSTFIX),
                         is_arrow ? "->" : ".", name_safe(g, node->name)),
                    BIND_POSTFIX};
}

static Phrase dereference(Scope *scope, const IrNode *node) {
    Generator *g = scope->g;
    const IrNode *pointer = node->kids[0];
    type_complete(scope, node->type);
    if (pointer->kind == IR_BLOCK && pointer->count == 2 && pointer->kids[0]->kind == IR_DECLARE &&
        !pointer->kids[0]->var->detail) { /* a compound literal */
        if (node->type->kind != TYPE_RECORD)
            refuse(g, scope->function, node->pos,
                   "C++ has no array literals; declare the array as a variable");
        const char *type = type_spell(scope, type_unqualified(g, node->type));
        return (Phrase){TEXT(g, "%s%s", strchr(type, ' ') ? strrchr(type, ' ') + 1 : type,
                             initialiser(scope, pointer->kids[0]->kids[0], node->type)),
                        BIND_POSTFIX};
    }
    if (type_is_variable(node->type))
        return phrase_of(scope, pointer);
    return (Phrase){TEXT(g, "*%s", expression(scope, pointer, BIND_UNARY)), BIND_UNARY};
}

static Phrase address(Scope *scope, const IrNode *node) {
    const IrNode *object = node->kids[0];
    if (type_is_variable(object->type))
        return phrase_of(scope, object);
    if ((object->kind == IR_DEREF && object->kids[0]->kind == IR_BLOCK) ||
        (object->kind == IR_VAR && object->type->kind == TYPE_ARRAY && scope->kernel &&
         !set_has(&scope->own_vars, object->var)))
        refuse(scope->g, scope->function, node->pos,
               "it takes the address of a literal, or of a whole array");
    return (Phrase){TEXT(scope->g, "&%s", expression(scope, object, BIND_UNARY)), BIND_UNARY};
}

/* GNU C's statement expression. */
static Phrase block_value(Scope *scope, const IrNode *node) {
    Generator *g = scope->g;
    if (walk_holds_kind(node, IR_RETURN) || walk_holds_kind(node, IR_GOTO) ||
        walk_holds_kind(node, IR_BREAK) || walk_holds_kind(node, IR_CONTINUE))
        refuse(g, scope->function, node->pos, "it jumps inside a statement expression");
    const StrBuf outer = scope->text;
    const IrPos commented_to = scope->commented_to;
    scope->text = (StrBuf){0};
    scope->commented_to = (IrPos){INT32_MAX, 0};
    scope->indent++;
    for (size_t i = 0; i < node->count; i++)
        if (i + 1 < node->count || node->type->kind == TYPE_VOID)
            put_statement(scope, node->kids[i]);
        else
            put_line(scope, "return (%s)%s;", type_spell(scope, type_unqualified(g, node->type)),
                     expression(scope, node->kids[i], BIND_UNARY));
    scope->indent--;
    const char *body = strbuf_finish(&scope->text, g->arena);
    scope->text = outer;
    scope->commented_to = commented_to;
    return (Phrase){TEXT(g, "[&] {\n%s%*s}()", body, 4 * scope->indent, ""), BIND_POSTFIX};
}

static Phrase unary(Scope *scope, const IrNode *node) {
    const char *operand = expression(scope, node->kids[0], BIND_UNARY);
    return (Phrase){TEXT(scope->g, operand[0] == '-' ? "%s(%s)" : "%s%s", operators[node->op].text, operand),
                    BIND_UNARY};
}

static Phrase function_value(Scope *scope, const IrNode *node) {
    const FunctionCopy *copy = function_for(scope, node);
    if (copy->globals.count || copy->takes_data || copy->takes_corner)
        refuse(scope->g, scope->function, node->pos, "it calls '%s' through a pointer; call it by name",
               node->name);
    return (Phrase){copy->name, BIND_POSTFIX};
}

Phrase expression_itself(Scope *scope, const IrNode *node) {
    Generator *g = scope->g;
    if (node->detail && node->detail->text)
        return (Phrase){node->detail->text, node->detail->text[0] == '-' ? BIND_UNARY : BIND_POSTFIX};
    switch (node->kind) {
    case IR_INT:
        return integer(scope, node);
    case IR_VAR:
        return (Phrase){name_use(scope, node->var), BIND_POSTFIX};
    case IR_FUNCTION:
        return function_value(scope, node);
    case IR_UNARY:
        return unary(scope, node);
    case IR_BINARY:
        return binary(scope, node);
    case IR_ASSIGN:
        return assignment(scope, node);
    case IR_CONDITIONAL:
        return conditional(scope, node);
    case IR_CAST:
        return cast(scope, node);
    case IR_INDEX:
        return subscript_phrase(scope, node);
    case IR_MEMBER:
        return member(scope, node);
    case IR_DEREF:
        return dereference(scope, node);
    case IR_ADDRESS:
        return address(scope, node);
    case IR_CALL:
        return call_phrase(scope, node);
    case IR_LIST:
        return (Phrase){initialiser(scope, node, node->type), BIND_POSTFIX};
    case IR_BLOCK:
        return block_value(scope, node);
    case IR_OPAQUE:
    case IR_REAL:
    case IR_STRING:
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
    return (Phrase){refuse(g, scope->function, node->pos, "it holds %s, which has no form in CUDA",
                           node->kind == IR_OPAQUE ? node->name : "a complex literal"),
                    BIND_POSTFIX};
}

static Phrase phrase_of(Scope *scope, const IrNode *node) {
    Generator *g = scope->g;
    const Mark *mark = thread_mark(scope, node);
    if (mark && mark->kind == MARK_TOTAL)
        return (Phrase){scope->kernel->totals.items[mark->index].name, BIND_POSTFIX};
    if (mark && mark->kind == MARK_IDENTITY && !scope->kernel->skips_atomics)
        return (Phrase){
            TEXT(g, "(%s)%s", type_spell(scope, type_unqualified(g, node->type)), fold_identity(mark->fold)),
            BIND_UNARY};
    if (host_mark(scope, node) == HOST_ELEMENT)
        return (Phrase){TEXT(g, "gpu.get(%s)", expression_itself(scope, node).text), BIND_POSTFIX};
    const char *constant = node->detail && node->detail->constant ? global_named_constant(scope, node) : NULL;
    return constant ? (Phrase){constant, BIND_POSTFIX} : expression_itself(scope, node);
}

const char *expression(Scope *scope, const IrNode *node, Binding loosest) {
    return bracket(scope->g, phrase_of(scope, node), loosest);
}
