/* Calls: of the user's functions, of the C library on the host, and of what stands for it on the GPU. */
#include "features/trace/library.h"
#include "kernels/generate/plan.h"

#include <fnmatch.h>
#include <string.h>

static const char built_in_prefix[] = "__builtin_";

/* C++ overloads the mathematical functions, so a float passed to sqrt must be made the double that it was. */
static const char *exact_argument(Scope *scope, const IrNode *argument) {
    Generator *g = scope->g;
    const IrNode *bare = without_casts(argument);
    if (bare == argument || argument->type->kind == TYPE_POINTER)
        return expression(scope, argument, BIND_ASSIGN);
    if (bare->kind == IR_INT && argument->type->kind == TYPE_FLOAT &&
        !(bare->detail && bare->detail->constant))
        return TEXT(g, "%lld.0%s", (long long)bare->value, argument->type->bytes == 4 ? "f" : "");
    return TEXT(g, "(%s)%s", type_spell(scope, type_unqualified(g, argument->type)),
                expression(scope, bare, BIND_UNARY));
}

static Texts arguments_of(Scope *scope, const IrNode *call, const IrFunction *callee, bool is_overloaded) {
    const IrType *called = call->kids[0]->type->target;
    const IrSignature *signature = called ? called->signature : NULL;
    Texts arguments = {0};
    for (size_t i = 0; i + 1 < call->count; i++) {
        const IrNode *argument = call->kids[i + 1];
        const IrType *type = callee && i < callee->param_count          ? callee->params[i]->type
                             : signature && i < signature->params.count ? signature->params.items[i]
                                                                        : NULL;
        const char *text = is_overloaded ? exact_argument(scope, argument)
                           : type        ? expression_as(scope, argument, type)
                                         : expression(scope, argument, BIND_ASSIGN);
        add_text(scope->g, &arguments, host_mark(scope, argument) == HOST_SHOWN ? "gpu.current(%s)" : "%s",
                 text);
    }
    return arguments;
}

static Phrase called(Generator *g, const char *name, Texts arguments) {
    return (Phrase){TEXT(g, "%s(%s)", name, join(g, &arguments, ", ")), BIND_POSTFIX};
}

static Phrase users_call(Scope *scope, const IrNode *call, const IrFunction *callee) {
    Generator *g = scope->g;
    const FunctionCopy *copy = function_for(scope, call->kids[0]);
    Texts arguments = arguments_of(scope, call, callee, false);
    for (size_t i = 0; i < copy->globals.count; i++)
        add_text(g, &arguments, "%s", name_use(scope, copy->globals.items[i]));
    if (copy->takes_data || copy->takes_corner)
        add_text(g, &arguments, copy->takes_data ? "gpu" : "corner");
    scope->uses_corner |= copy->takes_corner;
    return called(g, copy->name, arguments);
}

static Phrase bulk_call(Scope *scope, const IrNode *call, const char *name) {
    Generator *g = scope->g;
    const char *target = expression(scope, call->kids[1], BIND_ASSIGN),
               *source = expression(scope, call->kids[2], BIND_ASSIGN),
               *bytes = expression(scope, call->kids[3], BIND_ASSIGN);
    if (strcmp(name, "memmove") == 0)
        refuse(g, scope->function, call->pos,
               "it calls 'memmove' between kernels, and copies on a GPU may not overlap");
    return (Phrase){strcmp(name, "memset") == 0
                        ? TEXT(g, "CHECK(cudaMemsetAsync(gpu(%s), %s, %s))", target, source, bytes)
                        : TEXT(g, "CHECK(cudaMemcpyAsync(gpu(%s), gpu(%s), %s, cudaMemcpyDeviceToDevice))",
                               target, source, bytes),
                    BIND_POSTFIX};
}

/* Memory that kernels use is allocated and freed on the GPU too. */
static Phrase heap_call(Scope *scope, const IrNode *call, const char *name) {
    Generator *g = scope->g;
    const Texts arguments = arguments_of(scope, call, NULL, false);
    const bool is_cleared = strcmp(name, "calloc") == 0;
    if (strcmp(name, "free") == 0)
        return (Phrase){TEXT(g, "free(gpu.release(%s))", join(g, &arguments, ", ")), BIND_POSTFIX};
    if ((!is_cleared && strcmp(name, "malloc") != 0) || ir_has_effects(call->kids[1]) ||
        ir_has_effects(call->kids[call->count - 1]))
        return (Phrase){refuse(g, scope->function, call->pos,
                               "it calls '%s' between kernels; allocate before the loops", name),
                        BIND_POSTFIX};
    const char *bytes = TEXT(g, is_cleared ? "(size_t)(%s)" : "%s", join(g, &arguments, ") * ("));
    return (Phrase){TEXT(g, "gpu.adopt(\"%s\", %s, %s, %s)", name, called(g, name, arguments).text, bytes,
                         is_cleared ? "true" : "false"),
                    BIND_POSTFIX};
}

static Phrase variable_size(Scope *scope, const IrNode *call) {
    Generator *g = scope->g;
    const IrNodeDetail *detail = call->kids[0]->detail;
    const IrType *array =
        detail->lengths && !detail->text && !detail->type ? detail->lengths->kids[0]->type : NULL;
    if (!detail->lengths || (array && !type_is_variable(array)))
        return (Phrase){refuse(g, scope->function, call->pos,
                               "it takes the size of a variable-length array; multiply the lengths"),
                        BIND_POSTFIX};
    const IrType *element = array ? ir_type_element(array) : detail->type;
    if (element)
        type_complete(scope, element);
    const char *size = element ? TEXT(g, "sizeof(%s)", type_spell(scope, element)) : detail->text;
    for (size_t i = 0; i < detail->lengths->count; i++)
        size = TEXT(g, "%s * %s", size,
                    array ? subscript_length(scope, array)
                          : expression(scope, detail->lengths->kids[i], BIND_UNARY));
    return (Phrase){size, BIND_PRODUCT};
}

static bool is_square(const IrNode *call, LibraryFunction library) {
    const IrNode *exponent =
        library.work == WORK_POW && call->count == 3 ? without_casts(call->kids[2]) : NULL;
    return exponent &&
           (exponent->kind == IR_INT ? exponent->value == 2
                                     : exponent->kind == IR_REAL && strcmp(exponent->name, "2") == 0);
}

/* What the GPU has for a pure function of the library; NULL for nothing. */
static const char *device_name(const char *name, const IrNode *call) {
    static const char *const renamed[][2] = {
        {"popcount", "__popc"},    {"popcountl", "__popcll"},  {"popcountll", "__popcll"},
        {"clz", "__clz"},          {"clzl", "__clzll"},        {"clzll", "__clzll"},
        {"ffs", "__ffs"},          {"ffsl", "__ffsll"},        {"ffsll", "__ffsll"},
        {"ctz", "trailing_zeros"}, {"ctzl", "trailing_zeros"}, {"ctzll", "trailing_zeros"},
        {"isinf_sign", "isinf"}};
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        if (strcmp(name, renamed[i][0]) == 0)
            return renamed[i][1];
    const bool is_integer_only =
        call->count > 1 && ir_type_is_integer(call->kids[1]->type) && call->type->kind != TYPE_FLOAT;
    const bool is_missing =
        fnmatch("@(omp_*|is@(normal|greater*|less*)|fpclassify|constant_p)", name, FNM_EXTMATCH) == 0;
    return is_missing || (is_integer_only && !strstr(name, "abs")) ? NULL : name;
}

static Phrase device_library_call(Scope *scope, const IrNode *call, const char *name,
                                  LibraryFunction library) {
    Generator *g = scope->g;
    if (fnmatch("@(inf|huge_val|nan)?(f)", name, FNM_EXTMATCH) == 0)
        return (Phrase){TEXT(g, "%s__int_as_float(0x7f%c00000)", call->type->bytes > 4 ? "(double)" : "",
                             name[0] == 'n' ? 'c' : '8'),
                        BIND_UNARY};
    if (is_square(call, library))
        return (Phrase){TEXT(g, "squared(%s)", exact_argument(scope, call->kids[1])), BIND_POSTFIX};
    const bool is_mathematics = library.effect == LIBRARY_PURE || library.effect == LIBRARY_SPLIT;
    const bool is_bulk = strcmp(name, "memset") == 0 || strcmp(name, "memcpy") == 0;
    const char *known = is_mathematics ? device_name(name, call) : is_bulk ? name : NULL;
    if (!known)
        known = refuse(g, scope->function, call->pos,
                       "its threads would call '%s', which the GPU's library lacks", name);
    return called(g, known, arguments_of(scope, call, NULL, is_mathematics));
}

Phrase call_phrase(Scope *scope, const IrNode *call) {
    Generator *g = scope->g;
    const char *name = ir_callee_name(call);
    if (!name)
        return called(g, expression(scope, call->kids[0], BIND_POSTFIX),
                      arguments_of(scope, call, NULL, false));
    const IrFunction *callee = program_function(g->program, scope->function->unit, name);
    if (callee)
        return users_call(scope, call, callee);
    const LibraryFunction library = library_find(name);
    const bool is_built_in = strncmp(name, built_in_prefix, strlen(built_in_prefix)) == 0;
    const char *bare_name = name + (is_built_in ? strlen(built_in_prefix) : 0);
    if (strcmp(name, "sizeof") == 0)
        return variable_size(scope, call);
    if (call->count > 1 && host_mark(scope, call) == HOST_TEMPORARY)
        return heap_call(scope, call, bare_name);
    if (call->count > 1 && host_mark(scope, call->kids[1]) == HOST_BULK)
        return bulk_call(scope, call, bare_name);
    if (scope_is_device(scope) && library.effect == LIBRARY_FIRST)
        return (Phrase){expression_as(scope, call->kids[1], call->type), BIND_ASSIGN};
    if (scope_is_device(scope) && (library.effect == LIBRARY_HINT || library.effect == LIBRARY_EXIT))
        return (Phrase){library.effect == LIBRARY_HINT ? "(void)0" : "__trap()", BIND_UNARY};
    if (scope_is_device(scope))
        return device_library_call(scope, call, bare_name, library);
    const char *declared = is_built_in ? name : function_for(scope, call->kids[0])->name;
    const Phrase plain = called(g, declared, arguments_of(scope, call, NULL, library.effect == LIBRARY_PURE));
    if (library.effect == LIBRARY_READ && call->type->kind == TYPE_POINTER) /* C++'s strchr keeps a const */
        return (Phrase){TEXT(g, "(%s)%s", type_spell(scope, call->type), plain.text), BIND_UNARY};
    return plain;
}
