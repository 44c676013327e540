/* The IR as text. The dump shows conversions and brackets every operation; messages read like the source. */
#include "features/ir/ir.h"

#include <inttypes.h>

typedef struct {
    StrBuf *out;
    bool explicit_form;
    int indent;
} Printer;

static const char *const op_text[] = {
    [OP_NONE] = "",        [OP_ADD] = "+",          [OP_SUB] = "-",         [OP_MUL] = "*",    [OP_DIV] = "/",
    [OP_REM] = "%",        [OP_SHL] = "<<",         [OP_SHR] = ">>",        [OP_AND] = "&",    [OP_OR] = "|",
    [OP_XOR] = "^",        [OP_LT] = "<",           [OP_LE] = "<=",         [OP_GT] = ">",     [OP_GE] = ">=",
    [OP_EQ] = "==",        [OP_NE] = "!=",          [OP_COMMA] = ",",       [OP_NEGATE] = "-", [OP_NOT] = "!",
    [OP_COMPLEMENT] = "~", [OP_LOGICAL_AND] = "&&", [OP_LOGICAL_OR] = "||",
};

static void print_type(StrBuf *out, const IrType *type) {
    switch (type->kind) {
    case TYPE_INT:
        strbuf_printf(out, "%c%" PRId64, type->is_unsigned ? 'u' : 'i', 8 * type->bytes);
        break;
    case TYPE_FLOAT:
    case TYPE_COMPLEX:
        strbuf_printf(out, "%c%" PRId64, type->kind == TYPE_FLOAT ? 'f' : 'c', 8 * type->bytes);
        break;
    case TYPE_POINTER:
        strbuf_puts(out, type->is_restrict ? "restrict *" : "*");
        print_type(out, type->target);
        break;
    case TYPE_ARRAY:
        if (type->length)
            strbuf_printf(out, "[%" PRId64 "]", type->length);
        else
            strbuf_printf(out, "[%s]", type->length_var ? type->length_var->name : "");
        print_type(out, type->target);
        break;
    case TYPE_RECORD:
    case TYPE_VOID:
    case TYPE_BOOL:
    case TYPE_FUNCTION:
    case TYPE_OTHER:
        strbuf_puts(out, type->name);
        break;
    }
}

static void print_node(Printer *p, const IrNode *node);

static const IrNode *shown(const Printer *p, const IrNode *node) {
    while (node->kind == IR_CAST && (!p->explicit_form || node->kids[0]->type->kind == TYPE_ARRAY))
        node = node->kids[0];
    return node;
}

/* Lower binds tighter. Operators that readers don't rank by heart share the last level. */
static int binding(const IrNode *node) {
    if (node->kind == IR_BINARY && (node->op == OP_MUL || node->op == OP_DIV || node->op == OP_REM))
        return 2;
    if (node->kind == IR_BINARY && (node->op == OP_ADD || node->op == OP_SUB))
        return 3;
    if (node->kind == IR_BINARY || node->kind == IR_ASSIGN || node->kind == IR_CONDITIONAL)
        return node->kind == IR_ASSIGN && node->value ? 0 : 4;
    return node->kind == IR_UNARY || node->kind == IR_DEREF || node->kind == IR_ADDRESS;
}

static void print_operand(Printer *p, const char *prefix, const IrNode *node, int loosest) {
    node = shown(p, node);
    const bool bracket = binding(node) > loosest;
    strbuf_printf(p->out, "%s%s", prefix, bracket ? "(" : "");
    print_node(p, node);
    strbuf_puts(p->out, bracket ? ")" : "");
}

static void print_list(Printer *p, const char *open, const IrNode *node, size_t first, const char *close) {
    strbuf_puts(p->out, open);
    for (size_t i = first; i < node->count; i++)
        if (node->kids[i])
            print_operand(p, i > first ? ", " : "", node->kids[i], 4);
    strbuf_puts(p->out, close);
}

static void print_line(Printer *p, const char *label, const IrNode *node) {
    if (!node)
        return;
    if (node->kind == IR_BLOCK && !node->type) {
        for (size_t i = 0; i < node->count; i++)
            print_line(p, label, node->kids[i]);
        return;
    }
    p->indent++;
    strbuf_printf(p->out, "\n%*s%s", 2 * p->indent, "", label);
    print_node(p, shown(p, node));
    p->indent--;
}

static void print_operation(Printer *p, const IrNode *node) {
    if (node->kind == IR_ASSIGN && node->value) {
        print_operand(p, "", node->kids[0], 0);
        strbuf_puts(p->out, node->op == OP_ADD ? "++" : "--");
        return;
    }
    const int level = binding(node);
    print_operand(p, "", node->kids[0], level < 4 ? level : 3);
    strbuf_printf(p->out, " %s%s", op_text[node->op], node->kind == IR_ASSIGN ? "=" : "");
    print_operand(p, " ", node->kids[1], level - 1);
}

static void print_node(Printer *p, const IrNode *node) {
    const IrNode *const *kids = node->kids;
    switch (node->kind) {
    case IR_OPAQUE:
        strbuf_printf(p->out, "<%s>", node->name);
        print_list(p, "(", node, 0, ")");
        break;
    case IR_INT:
        strbuf_printf(p->out, "%" PRId64, node->value);
        break;
    case IR_REAL:
    case IR_FUNCTION:
        strbuf_puts(p->out, node->name);
        break;
    case IR_STRING:
        strbuf_puts(p->out, "\"...\"");
        break;
    case IR_VAR:
        strbuf_puts(p->out, node->var->name);
        break;
    case IR_UNARY:
        print_operand(p, op_text[node->op], kids[0], 0);
        break;
    case IR_BINARY:
    case IR_ASSIGN:
        print_operation(p, node);
        break;
    case IR_CONDITIONAL:
        print_operand(p, "", kids[0], 3);
        print_operand(p, " ? ", kids[1], 3);
        print_operand(p, " : ", kids[2], 3);
        break;
    case IR_CAST:
        print_type(p->out, node->type);
        print_list(p, "(", node, 0, ")");
        break;
    case IR_INDEX:
        print_operand(p, "", kids[0], 0);
        print_list(p, "[", node, 1, "]");
        break;
    case IR_MEMBER:
        print_operand(p, "", kids[0]->kind == IR_DEREF ? kids[0]->kids[0] : kids[0], 0);
        strbuf_printf(p->out, "%s%s", kids[0]->kind == IR_DEREF ? "->" : ".", node->name);
        break;
    case IR_DEREF:
    case IR_ADDRESS:
        print_operand(p, node->kind == IR_DEREF ? "*" : "&", kids[0], 1);
        break;
    case IR_CALL:
        print_operand(p, "", kids[0], 0);
        print_list(p, "(", node, 1, ")");
        break;
    case IR_LIST:
        print_list(p, "{", node, 0, "}");
        break;
    case IR_BLOCK:
        strbuf_puts(p->out, "({...})");
        for (size_t i = 0; p->explicit_form && i < node->count; i++)
            print_line(p, "", kids[i]);
        break;
    case IR_DECLARE:
        strbuf_printf(p->out, "let %s: ", node->var->name);
        print_type(p->out, node->var->type);
        print_list(p, kids[0] ? " = " : "", node, 0, "");
        break;
    case IR_IF:
        print_operand(p, "if ", kids[0], 4);
        print_line(p, "", kids[1]);
        if (kids[2])
            strbuf_printf(p->out, "\n%*selse", 2 * p->indent, "");
        print_line(p, "", kids[2]);
        break;
    case IR_LOOP:
        strbuf_printf(p->out, "loop @%d", node->pos.line);
        print_line(p, "init ", kids[LOOP_INIT]);
        print_line(p, "while ", node->value ? NULL : kids[LOOP_CONDITION]);
        print_line(p, "", kids[LOOP_BODY]);
        print_line(p, "step ", kids[LOOP_STEP]);
        print_line(p, "while ", node->value ? kids[LOOP_CONDITION] : NULL);
        break;
    case IR_SWITCH:
        print_operand(p, "switch ", kids[0], 4);
        print_line(p, "", kids[1]);
        break;
    case IR_CASE:
        print_list(p, kids[0] ? "case " : "default", node, 0, ":");
        break;
    case IR_BREAK:
    case IR_CONTINUE:
        strbuf_puts(p->out, node->kind == IR_BREAK ? "break" : "continue");
        break;
    case IR_RETURN:
        print_list(p, kids[0] ? "return " : "return", node, 0, "");
        break;
    case IR_GOTO:
    case IR_LABEL:
        strbuf_printf(p->out, "%s %s", node->kind == IR_GOTO ? "goto" : "label", node->name);
        break;
    }
}

const char *ir_text(Arena *arena, const IrNode *expression) {
    enum { LONGEST_TEXT = 80 };
    StrBuf text = {0};
    Printer printer = {.out = &text};
    print_node(&printer, shown(&printer, expression));
    if (text.length > LONGEST_TEXT) {
        text.length = LONGEST_TEXT;
        while (text.length && (text.data[text.length] & 0xc0) == 0x80)
            text.length--;
        strbuf_puts(&text, "...");
    }
    return strbuf_finish(&text, arena);
}

void ir_dump(const IrUnit *unit, StrBuf *out) {
    Printer printer = {.out = out, .explicit_form = true};
    for (size_t i = 0; i < unit->functions.count; i++) {
        const IrFunction *function = unit->functions.items[i];
        if (!function->in_main_file)
            continue;
        strbuf_printf(out, "function %s(", function->name);
        for (size_t k = 0; k < function->param_count; k++) {
            strbuf_printf(out, "%s%s: ", k ? ", " : "", function->params[k]->name);
            print_type(out, function->params[k]->type);
        }
        strbuf_printf(out, ") @%d%s", function->pos.line, function->error ? " incomplete" : "");
        print_line(&printer, "", function->body);
        strbuf_puts(out, "\n");
    }
}
