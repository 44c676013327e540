#include "tests/features/nest.h"

#include <string.h>

const char *const nest_variable_names[VAR_COUNT] = {"n", "m", "i", "j", "k", "r", "s", "v", "c", "u", "p"};
const char *const nest_array_names[ARRAY_COUNT] = {"a", "b", "g", "x", "t"};

/* What comes before, between and after an operation's operands. */
static const char *const spellings[][3] = {
    [EXPR_WALKED] = {"p[", "", "]"},
    [EXPR_ADD] = {"(", " + ", ")"},
    [EXPR_SUB] = {"(", " - ", ")"},
    [EXPR_MUL] = {"(", " * ", ")"},
    [EXPR_DIV] = {"(", " / ", ")"},
    [EXPR_REM] = {"(", " % ", ")"},
    [EXPR_SHIFT_RIGHT] = {"(", " >> ", ")"},
    [EXPR_BIT_AND] = {"(", " & ", ")"},
    [EXPR_BIT_XOR] = {"(", " ^ ", ")"},
    [EXPR_LESS] = {"(", " < ", ")"},
    [EXPR_AT_MOST] = {"(", " <= ", ")"},
    [EXPR_EQUAL] = {"(", " == ", ")"},
    [EXPR_UNEQUAL] = {"(", " != ", ")"},
    [EXPR_BOTH] = {"(", " && ", ")"},
    [EXPR_EITHER] = {"(", " || ", ")"},
    [EXPR_UNSIGNED_LESS] = {"((unsigned)", " < ", "u)"},
    [EXPR_UNSIGNED_REM] = {"(int)((unsigned)", " % ", "u)"},
    [EXPR_LARGER] = {"larger(", ", ", ")"},
    [EXPR_UNSIGNED_CHAR] = {"(unsigned char)", "", ""},
    [EXPR_SIGNED_CHAR] = {"(signed char)", "", ""},
};

static void put(Listing *listing, const char *text) {
    strbuf_puts(&listing->text, text);
    for (text = strchr(text, '\n'); text; text = strchr(text + 1, '\n'))
        listing->lines++;
}

static void print_expression(Listing *listing, const char *before, const Expr *e, const char *after) {
    put(listing, before);
    if (e->kind == EXPR_NUMBER) {
        strbuf_printf(&listing->text, "%d", e->value);
    } else if (e->kind == EXPR_VARIABLE) {
        put(listing, nest_variable_names[e->value]);
    } else if (e->kind == EXPR_ELEMENT) {
        put(listing, nest_array_names[e->value]);
        if (e->right)
            print_expression(listing, "[", e->right, "]");
        print_expression(listing, "[", e->left, "]");
    } else {
        print_expression(listing, spellings[e->kind][0], e->left, spellings[e->kind][1]);
        if (e->right)
            print_expression(listing, "", e->right, "");
        put(listing, spellings[e->kind][2]);
    }
    put(listing, after);
}

static void print_assignment(Listing *listing, const Stmt *s, const char *after) {
    const bool sets_pointer =
        s->target->kind == EXPR_VARIABLE && s->target->value == VAR_P && s->value->left != s->target;
    const bool adds = s->value->kind == EXPR_ADD && s->value->left == s->target;
    if (s->by_helper) {
        print_expression(listing, adds ? "add_to(&" : "store(&", s->target, ", ");
        print_expression(listing, "", adds ? s->value->right : s->value, ")");
    } else {
        print_expression(listing, "", s->target, adds ? " += " : sets_pointer ? " = a + " : " = ");
        print_expression(listing, "", adds ? s->value->right : s->value, "");
    }
    put(listing, after);
}

static void print_block(Listing *listing, Stmt *first);

static void print_loop(Listing *listing, Stmt *s) {
    if (s->form != FORM_FOR)
        print_assignment(listing, s->init, ";\n");
    s->line = listing->lines + 1;
    if (s->form == FORM_FOR) {
        put(listing, "for (");
        print_assignment(listing, s->init, "; ");
        print_expression(listing, "", s->value, "; ");
        print_assignment(listing, s->step, ") {\n");
    } else if (s->form == FORM_DO) {
        put(listing, "do {\n");
    } else if (s->form == FORM_WHILE) {
        print_expression(listing, "while (", s->value, ") {\n");
    } else {
        print_expression(listing, "for (;;) {\nif (!", s->value, ") break;\n");
    }
    print_block(listing, s->body);
    if (s->form != FORM_FOR)
        print_assignment(listing, s->step, ";\n");
    if (s->form == FORM_DO)
        print_expression(listing, "} while (", s->value, ");\n");
    else
        put(listing, "}\n");
}

static void print_block(Listing *listing, Stmt *first) {
    for (Stmt *s = first; s; s = s->next) {
        switch (s->kind) {
        case STMT_ASSIGN:
            print_assignment(listing, s, ";\n");
            break;
        case STMT_IF:
            print_expression(listing, "if (", s->value, ") {\n");
            print_block(listing, s->body);
            put(listing, s->otherwise ? "} else {\n" : "");
            print_block(listing, s->otherwise);
            put(listing, "}\n");
            break;
        case STMT_LOOP:
            print_loop(listing, s);
            break;
        case STMT_BREAK:
        case STMT_CONTINUE:
            put(listing, s->kind == STMT_BREAK ? "break;\n" : "continue;\n");
            break;
        }
    }
}

void nest_print(Listing *listing, const Nest *nest, const char *name) {
    if (!listing->lines)
        put(listing, "static int larger(int x, int y) { if (x > y) return x; return y; }\n"
                     "static void store(int *to, int value) { *to = value; }\n"
                     "static void add_to(int *to, int value) { *to += value; }\n");
    strbuf_printf(&listing->text,
                  "void %s(int n, int m, int *restrict a, int *restrict b, int g[restrict][%d], "
                  "const int *restrict x, unsigned *restrict out) { int t[%d] = {0};",
                  name, ROW_LENGTH, LOCAL_LENGTH);
    put(listing,
        "\nint i = 0, j = 0, k = 0, r = 0, s = 1, v = m, *p = a; unsigned char c = 253; unsigned u = 2;\n");
    print_block(listing, nest->body);
    for (int i = 0; i < VAR_COUNT; i++)
        if (nest->is_returned[i])
            strbuf_printf(&listing->text, "out[%d] = %s; ", i, nest_variable_names[i]);
    for (int i = 0; nest->returns_local && i < LOCAL_LENGTH; i++)
        strbuf_printf(&listing->text, "out[%d] = t[%d]; ", VAR_COUNT + i, i);
    put(listing, "\n}\n");
}
