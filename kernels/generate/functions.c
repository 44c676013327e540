/* Whole functions: the port's entry, and what it calls, each in the form that its caller needs. */
#include "kernels/generate/plan.h"

#include <ctype.h>
#include <string.h>

static Scope scope_in(Scope outer, const IrFunction *function) {
    return (Scope){.g = outer.g,
                   .function = function,
                   .kernel = outer.kernel,
                   .is_callee = outer.kernel != NULL,
                   .in_region = outer.in_region,
                   .splits_declarations = walk_holds_kind(function->body, IR_GOTO),
                   .indent = 1,
                   .commented_to = function->body_pos};
}

static Texts parameters_of(Scope *scope) {
    Generator *g = scope->g;
    Texts params = {0};
    for (size_t i = 0; i < scope->function->param_count; i++) {
        const IrVar *param = scope->function->params[i];
        const IrType *type = type_of_var(param);
        if (type_is_variable(type) ||
            (type->kind == TYPE_ARRAY && (!type->length || param->type->is_restrict))) {
            IrType pointer = *type_decayed(g, type);
            pointer.is_restrict = param->type->is_restrict;
            type = arena_copy(g->arena, &pointer, 1, sizeof pointer);
        }
        type_complete(scope, type);
        add_text(g, &params, "%s", type_declare(scope, type, name_declare(scope, param)));
    }
    return params;
}

static const char *head_of(Scope *scope, const char *name, const Texts *params) {
    type_complete(scope, scope->function->result);
    return type_declare(scope, scope->function->result,
                        TEXT(scope->g, "%s(%s)", name, join(scope->g, params, ", ")));
}

static void put_leading_remark(Scope *scope) {
    const IrFunction *function = scope->function;
    for (size_t i = 0; function->in_main_file && i < function->unit->remarks.count; i++) {
        const IrNote *remark = &function->unit->remarks.items[i];
        int last_line = remark->pos.line;
        for (const char *c = remark->text; *c; c++)
            last_line += *c == '\n';
        if (last_line + 1 == function->pos.line && remark->pos.column == 1) {
            scope->commented_to = remark->pos;
            put_remarks(scope, remark->pos);
        }
    }
}

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* `text` starts with a line break. */
static size_t count_word(const char *text, const char *word) {
    size_t count = 0;
    for (const char *at = text; (at = strstr(at + 1, word));)
        count += !is_in_name(at[-1]) && !is_in_name(at[strlen(word)]);
    return count;
}

static const char *without_idle_declarations(const Scope *body) {
    char *text = TEXT(body->g, "\n%s", strbuf_text(&body->text));
    for (const IdleDeclaration *idle = body->idle.items; idle < body->idle.items + body->idle.count; idle++) {
        char *const found = count_word(text, idle->name) > count_word(idle->lines, idle->name)
                                ? NULL
                                : strstr(text, idle->lines);
        if (found)
            memmove(found + 1, found + strlen(idle->lines), strlen(found + strlen(idle->lines)) + 1);
    }
    return text + 1;
}

static void finish(Scope *body, const char *head) {
    Generator *g = body->g;
    Scope whole = {.g = g, .function = body->function};
    put_leading_remark(&whole);
    put_line(&whole, "%s {", head);
    if (g->target == TARGET_DEVICE ? body->kernel != NULL : g->target != TARGET_HOST || !body->kernel)
        strbuf_printf(&g->code, "\n%s%s}\n", strbuf_text(&whole.text), without_idle_declarations(body));
    strbuf_free(&whole.text);
    strbuf_free(&body->text);
}

static void put_body(Scope *scope) {
    const IrNode *body = scope->function->body;
    if (scope->function->error)
        refuse(scope->g, scope->function, scope->function->pos, "code may be missing from '%s': %s",
               scope->function->name, scope->function->error);
    for (size_t i = 0; i + 1 < body->count; i++)
        put_statement(scope, body->kids[i]);
    put_statements(scope, body->kids[body->count - 1]);
}

/* Threads can't see the host's variables, so they pass them along. */
static void take_globals(Scope *scope, FunctionCopy *copy, Texts *params) {
    Generator *g = scope->g;
    for (size_t i = 0; scope->kernel && i < scope->free_vars.count; i++) {
        const IrVar *var = scope->free_vars.items[i];
        if (var->storage < STORAGE_STATIC || var->detail->header)
            continue;
        const IrType *type = type_of_var(var);
        const char *name = name_of_var(scope, var);
        VEC_PUSH(g->arena, &copy->globals, var);
        add_text(g, params, "%s",
                 type->kind == TYPE_ARRAY ? type_declare(scope, type_decayed(g, type), name)
                                          : type_declare(scope, type, TEXT(g, "&%s", name)));
    }
}

static void write_copy(Scope *caller, const IrFunction *function, FunctionCopy *copy) {
    Generator *g = caller->g;
    Scope scope = scope_in(*caller, function);
    scope.in_region = caller->in_region && walk_reaches(g, function, function->body, &g->host_marks);
    Texts params = parameters_of(&scope);
    if (copy->takes_data)
        add_text(g, &params, "GpuData &gpu");
    if (!scope.kernel && g->target != TARGET_DEVICE && program_summary(g->program, function)->recursive)
        strbuf_printf(&g->code, "\nstatic %s;\n", head_of(&scope, copy->name, &params));
    put_body(&scope);
    take_globals(&scope, copy, &params);
    copy->takes_corner = scope.uses_corner;
    if (copy->takes_corner)
        add_text(g, &params, "Corner corner");
    finish(&scope, TEXT(g, "static %s%s", scope_is_device(&scope) ? "__device__ " : "",
                        head_of(&scope, copy->name, &params)));
}

static void declare_original(Scope *scope, const IrNode *node, const IrFunction *function,
                             FunctionCopy *copy) {
    Generator *g = scope->g;
    const char *header = function ? NULL : node->detail->header;
    if (header) {
        global_include(g, header);
        copy->name = node->name;
        return;
    }
    copy->name = name_global(g, TEXT(g, "original %s", node->name), node->name);
    Scope own = function ? scope_in(*scope, function) : *scope;
    Texts params = function ? parameters_of(&own) : (Texts){0};
    if (params.count && node->type->target->signature->is_variadic)
        add_text(g, &params, "...");
    const char *head =
        function ? head_of(&own, copy->name, &params) : type_declare(scope, node->type->target, copy->name);
    if (g->target != TARGET_DEVICE)
        strbuf_printf(&g->declarations, "%s;\n", global_external(g, head, copy->name, node->name));
}

const FunctionCopy *function_for(Scope *scope, const IrNode *node) {
    Generator *g = scope->g;
    const IrFunction *function = program_function(g->program, scope->function->unit, node->name);
    const Map *marks = scope->kernel ? &scope->kernel->marks : scope->in_region ? &g->host_marks : NULL;
    const bool is_special = function && marks && walk_reaches(g, function, function->body, marks);
    const char *key =
        TEXT(g, "function %s %p %d %d %p", node->name, (const void *)function, scope->kernel != NULL,
             is_special + (is_special && scope->kernel && scope->kernel->skips_atomics),
             is_special ? (const void *)scope->kernel : NULL);
    FunctionCopy *copy = map_get_text(&g->declared, key);
    if (copy)
        return copy;
    copy = ARENA_NEW(g->arena, FunctionCopy);
    map_put_text(g->arena, &g->declared, key, copy);
    copy->takes_data = is_special && !scope->kernel && g->target != TARGET_OPENMP;
    if (function && (scope->kernel || is_special || function->is_static || !function->in_main_file)) {
        if (function->param_count && node->type->target->signature->is_variadic &&
            node->type->target->signature->params.count)
            copy->name = refuse(g, scope->function, node->pos,
                                "it calls '%s', which takes any number of arguments; call that outside the "
                                "loops, and remove its 'static'",
                                node->name);
        else if (scope->kernel && program_summary(g->program, function)->recursive)
            copy->name = refuse(g, scope->function, node->pos,
                                "its threads would call '%s', which is recursive", node->name);
        else {
            copy->name = name_global(g, key, node->name);
            write_copy(scope, function, copy);
        }
    } else {
        declare_original(scope, node, function, copy);
    }
    return copy;
}

void function_write_entry(Generator *g) {
    const IrFunction *function = g->subject->function;
    Scope scope = scope_in((Scope){.g = g}, function);
    const Texts params = parameters_of(&scope);
    if (g->target != TARGET_OPENMP)
        put_line(&scope, "GpuData gpu;");
    put_body(&scope);
    if (strcmp(function->name, "main") == 0 && function->result->kind == TYPE_INT)
        put_line(&scope, "return 0;");
    const char *name = TEXT(g, "%s_%s", function->name, g->target == TARGET_OPENMP ? "openmp" : "gpu");
    finish(&scope, TEXT(g, "extern \"C\" %s", head_of(&scope, name, &params)));
}
