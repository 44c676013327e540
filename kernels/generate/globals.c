/* What the port declares at file level besides types: constants, the program's variables, and headers. */
#include "features/trace/library.h"
#include "kernels/generate/generator.h"

#include <fnmatch.h>
#include <string.h>

static bool check_literal(const IrNode *node, void *context) {
    const bool is_literal = node->kind == IR_VAR ? global_is_constant(node->var)
                                                 : node->kind != IR_CALL && node->kind != IR_OPAQUE &&
                                                       node->type && node->type->kind != TYPE_POINTER;
    *(bool *)context &= is_literal;
    return is_literal;
}

static bool is_literal(const IrNode *value) {
    bool answer = value != NULL;
    ir_walk(value, check_literal, &answer);
    return answer;
}

bool global_is_constant(const IrVar *var) {
    const bool never_changes =
        var->type->is_const || (var->storage == STORAGE_STATIC && !var->is_assigned && !var->address_taken);
    return var->storage >= STORAGE_STATIC && never_changes && !var->address_taken &&
           !var->type->is_volatile && var->type->kind != TYPE_POINTER && is_literal(var->init);
}

void global_include(Generator *g, const char *header) {
    if (strncmp(header, "bits/", strlen("bits/")) != 0)
        texts_add(g->arena, &g->headers, header);
    else if (strstr(header, "time"))
        texts_add(g->arena, &g->headers, strstr(header, "timeval") ? "sys/time.h" : "time.h");
}

/* A label finds a symbol under its own name where C++ or a system header has taken that. It is no way for
   all, since the compiler takes a label such as "dx" for a register. */
const char *global_external(Generator *g, const char *declaration, const char *name, const char *symbol) {
    const bool is_taken = strcmp(name, symbol) != 0 || library_find(symbol).effect != LIBRARY_UNKNOWN ||
                          fnmatch("@(gamma|index|rindex|div|signgam|daylight|timezone|norm|min|max|select)",
                                  symbol, FNM_EXTMATCH) == 0;
    return is_taken ? TEXT(g, "extern %s asm(\"%s\")", declaration, symbol)
                    : TEXT(g, "extern \"C\" %s", declaration);
}

static void note_shared_static(Generator *g, const IrVar *var) {
    texts_add(g->arena, &g->port->statics, var->name);
    texts_add(
        g->arena, &g->port->notes,
        TEXT(g, "'%s' is static, and the port shares it: remove 'static' from its definition", var->name));
}

static const char *definition_of(Scope *scope, const IrVar *var, const char *name) {
    Generator *g = scope->g;
    const IrType *type = type_of_var(var);
    const IrNode *init = var->init ? var->init : var->detail->init;
    type_complete(scope, type);
    if (global_is_constant(var))
        return TEXT(g, "constexpr %s = %s", type_declare(scope, type_unqualified(g, type), name),
                    initialiser(scope, init, type));
    const bool is_table = (type->is_const || ir_type_element(type)->is_const) && is_literal(init);
    if (is_table || var->detail->is_in_function) {
        if (!is_table && scope->function != g->subject->function &&
            program_call_count(g->program, scope->function) > 1)
            refuse(g, scope->function, scope->function->pos,
                   "'%s' keeps the static '%s', which the port can't share with its other callers; make that "
                   "a global",
                   scope->function->name, var->name);
        if (!is_table)
            texts_add(g->arena, &g->port->notes,
                      TEXT(g, "the port has its own copy of the static '%s'", var->name));
        return TEXT(g, "static %s%s%s", type_declare(scope, type, name), init ? " = " : "",
                    init ? initialiser(scope, init, type) : "");
    }
    if (var->storage == STORAGE_STATIC)
        note_shared_static(g, var);
    return global_external(
        g, TEXT(g, "%s%s", var->detail->is_thread_local ? "__thread " : "", type_declare(scope, type, name)),
        name, var->name);
}

static void put_declaration(Generator *g, const char *text) {
    Scope line = {.g = g};
    put_line(&line, "%s;", text);
    strbuf_puts(&g->declarations, strbuf_text(&line.text));
    strbuf_free(&line.text);
}

void global_declare(Scope *scope, const IrVar *var) {
    Generator *g = scope->g;
    const char *key = TEXT(g, "variable %p", (const void *)var);
    if (var->detail->header)
        global_include(g, var->detail->header);
    if (var->detail->header || map_get_text(&g->declared, key) ||
        (g->target == TARGET_DEVICE && !(scope->kernel && global_is_constant(var))))
        return;
    map_put_text(g->arena, &g->declared, key, g);
    Scope outside = {
        .g = g, .function = scope->function, .kernel = global_is_constant(var) ? scope->kernel : NULL};
    put_declaration(g, definition_of(&outside, var, name_global(g, key, var->name)));
}

const char *global_named_constant(Scope *scope, const IrNode *node) {
    static const char system_macros[] =
        "@(M_*|*_MAX|*_MIN|FLT_*|DBL_*|FP_*|EXIT_*|SEEK_*|CLOCK*|*_BIT|*_ENDIAN|E[A-Z]+([A-Z]))";
    Generator *g = scope->g;
    const char *wanted = node->detail->constant, *value = expression_itself(scope, node).text;
    if (wanted[0] == '_' || strcmp(name_safe(g, wanted), wanted) != 0 || map_get_text(&g->user_names, wanted))
        return NULL;
    const char *key = TEXT(g, "constant %s %s", wanted, value), *name = name_global(g, key, wanted);
    if (map_get_text(&g->declared, key) || (g->target == TARGET_DEVICE && !scope->kernel))
        return name;
    map_put_text(g->arena, &g->declared, key, g);
    if (fnmatch(system_macros, name, FNM_EXTMATCH) == 0)
        strbuf_printf(&g->declarations, "#undef %s\n", name);
    put_declaration(
        g, TEXT(g, "constexpr %s = %s", type_declare(scope, type_unqualified(g, node->type), name), value));
    return name;
}
