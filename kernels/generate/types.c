/* Types as C++, with the typedefs and structs that they need. */
#include "kernels/generate/generator.h"

#include <inttypes.h>
#include <string.h>

bool type_is_variable(const IrType *type) {
    for (; type->kind == TYPE_ARRAY; type = type->target)
        if (type->length_var)
            return true;
    return false;
}

const IrType *type_unqualified(Generator *g, const IrType *type) {
    while (type->alias && (type->aliased->is_const || type->aliased->is_restrict))
        type = type->aliased;
    IrType plain = *type;
    plain.is_const = plain.is_restrict = plain.is_volatile = false;
    if (plain.kind == TYPE_ARRAY && !plain.alias)
        plain.target = type_unqualified(g, plain.target);
    return arena_copy(g->arena, &plain, 1, sizeof plain);
}

const IrType *type_pointer_to(Generator *g, const IrType *target) {
    const IrType pointer = {.kind = TYPE_POINTER, .bytes = sizeof(void *), .target = target};
    return arena_copy(g->arena, &pointer, 1, sizeof pointer);
}

/* The parser keeps an array's `const` on the array, where C++ has it on the elements. */
static const IrType *target_of(Generator *g, const IrType *type) {
    if (type->kind != TYPE_ARRAY || !type->is_const)
        return type->target;
    IrType target = *type->target;
    target.is_const = true;
    return arena_copy(g->arena, &target, 1, sizeof target);
}

const IrType *type_decayed(Generator *g, const IrType *type) {
    return type->kind == TYPE_ARRAY      ? type_pointer_to(g, target_of(g, type))
           : type->kind == TYPE_FUNCTION ? type_pointer_to(g, type)
                                         : type;
}

static bool holds_variable_length(const IrType *type) {
    for (; type; type = type->target)
        if (type->length_var)
            return true;
    return false;
}

const IrType *type_of_var(const IrVar *var) {
    const bool is_written = var->detail && !holds_variable_length(var->type) &&
                            !(var->detail->declared && holds_variable_length(var->detail->declared));
    if (is_written)
        return var->detail->written;
    return var->detail && var->detail->declared ? var->detail->declared : var->type;
}

/* In the kernels' own text, host code needs nothing. */
static bool is_needed(const Scope *scope, const char *key) {
    Generator *g = scope->g;
    if ((g->target == TARGET_DEVICE && !scope->kernel) || map_get_text(&g->declared, key))
        return false;
    map_put_text(g->arena, &g->declared, key, g);
    return true;
}

static const char *layout_of(Generator *g, const IrType *type) {
    Texts fields = {0};
    for (const IrField *field = type->record->fields.items;
         field < type->record->fields.items + type->record->fields.count; field++)
        add_text(g, &fields, "%s %d %d %" PRId64 " %" PRId64 " %d", field->name,
                 ir_type_element(field->type)->kind, ir_type_element(field->type)->is_unsigned,
                 field->type->bytes, field->offset_bytes, field->width_bits);
    return join(g, &fields, ";");
}

/* Files that include one header each have a copy of its structs, but one tag may also name two structs. */
static const char *record_key(Generator *g, const IrType *type) {
    const IrRecord *record = type->record;
    const char *key = map_get(&g->record_keys, map_key(record));
    if (key)
        return key;
    key = *record->name ? TEXT(g, "record %s %d", record->name, record->has_tag)
                        : TEXT(g, "record %p", (const void *)record);
    const char *layout_key = TEXT(g, "layout of %s", key), *first = map_get_text(&g->declared, layout_key);
    if (record->is_complete && !first)
        map_put_text(g->arena, &g->declared, layout_key, (void *)layout_of(g, type));
    if (record->is_complete && first && strcmp(first, layout_of(g, type)) != 0)
        key = TEXT(g, "%s %s", key, layout_of(g, type));
    map_put(g->arena, &g->record_keys, map_key(record), (void *)key);
    return key;
}

static const char *record_name(Scope *scope, const IrType *type) {
    Generator *g = scope->g;
    const IrRecord *record = type->record;
    const char *keyword = type->is_union ? "union" : "struct";
    if (record->header && g->target != TARGET_DEVICE) {
        global_include(g, record->header);
        return record->has_tag ? TEXT(g, "%s ::%s", keyword, record->name) : record->name;
    }
    const char *key = record_key(g, type);
    const char *name = name_global(g, key, *record->name ? record->name : name_local(g, "Unnamed"));
    if (is_needed(scope, key))
        strbuf_printf(&g->forwards, "%s %s;\n", keyword, name);
    return record->has_tag ? TEXT(g, "%s %s", keyword, name) : name;
}

static bool is_spellable(const IrType *type) {
    for (; type; type = type->target)
        if (type->kind == TYPE_OTHER || type->kind == TYPE_COMPLEX ||
            (type->kind == TYPE_FLOAT && type->bytes != 4 && type->bytes != 8))
            return false;
    return true;
}

static int64_t natural_alignment(const IrType *type) {
    type = ir_type_element(type);
    return type->record ? type->record->align_bytes : type->bytes ? type->bytes : 1;
}

static const char *field_declaration(Scope *scope, const IrField *field, size_t index) {
    Generator *g = scope->g;
    const char *name =
        *field->name || field->width_bits >= 0 ? name_safe(g, field->name) : TEXT(g, "unnamed%zu", index);
    if (!is_spellable(field->type)) /* it keeps its place, and code that uses it is refused */
        return TEXT(g, "alignas(%" PRId64 ") char %s[%" PRId64 "]",
                    natural_alignment(field->type) /
                        (ir_type_element(field->type)->kind == TYPE_COMPLEX ? 2 : 1),
                    name, field->type->bytes);
    type_complete(scope, field->type);
    const char *declaration = type_declare(scope, type_unqualified(g, field->type), name);
    return field->width_bits < 0 ? declaration : TEXT(g, "%s : %d", declaration, field->width_bits);
}

static void define_record(Scope *scope, const IrType *type, const char *name) {
    Generator *g = scope->g;
    const IrRecord *record = type->record;
    Scope text = {.g = g, .indent = 1};
    int64_t alignment = 1, end = 0;
    bool is_packed = false;
    Texts checks = {0};
    for (size_t i = 0; i < record->fields.count; i++) {
        const IrField *field = &record->fields.items[i];
        const int64_t natural = is_spellable(field->type) ? natural_alignment(field->type) : 1;
        alignment = natural > alignment ? natural : alignment;
        is_packed |= natural > record->align_bytes;
        const bool is_moved =
            field->width_bits < 0 && (!i || field[-1].width_bits < 0) && field->offset_bytes >= end + natural;
        is_packed |= field->width_bits < 0 && field->offset_bytes % natural != 0;
        const int64_t lowest_bit = field->offset_bytes & -field->offset_bytes;
        put_line(&text, "%s%s;",
                 is_moved ? TEXT(g, "alignas(%" PRId64 ") ",
                                 lowest_bit < record->align_bytes ? lowest_bit : record->align_bytes)
                          : "",
                 field_declaration(scope, field, i));
        end = field->offset_bytes + field->type->bytes;
        if (field->width_bits < 0 && *field->name && g->target != TARGET_DEVICE &&
            (is_moved || is_packed || (i && field[-1].width_bits >= 0)))
            add_text(g, &checks, "offsetof(%s, %s) == %" PRId64, name, name_safe(g, field->name),
                     field->offset_bytes);
    }
    if (is_packed && scope->kernel)
        refuse(g, scope->function, scope->function->pos,
               "'%s' is packed, and a GPU can't load misaligned fields", name);
    add_text(g, &checks, "sizeof(%s) == %" PRId64, name, type->bytes);
    const char *space = strchr(name, ' ');
    strbuf_printf(&g->declarations,
                  "\n%s %s%s {\n%s};\nstatic_assert(%s, \"the layout that the C code has\");\n\n",
                  type->is_union ? "union" : "struct",
                  is_packed                         ? "__attribute__((packed)) "
                  : record->align_bytes > alignment ? TEXT(g, "alignas(%" PRId64 ") ", record->align_bytes)
                                                    : "",
                  space ? space + 1 : name, strbuf_text(&text.text), join(g, &checks, " && "));
    strbuf_free(&text.text);
}

void type_complete(Scope *scope, const IrType *type) {
    type = ir_type_element(type);
    if (!type->record || !type->record->is_complete)
        return;
    const char *name = record_name(scope, type);
    if ((!type->record->header || scope->g->target == TARGET_DEVICE) &&
        is_needed(scope, TEXT(scope->g, "body %s", name)))
        define_record(scope, type, name);
}

static bool is_standard_alias(const char *alias) {
    static const char *const known[] = {"size_t",   "ptrdiff_t", "int8_t",   "int16_t",  "int32_t",
                                        "int64_t",  "uint8_t",   "uint16_t", "uint32_t", "uint64_t",
                                        "intptr_t", "uintptr_t", "FILE"};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strcmp(alias, known[i]) == 0)
            return true;
    return false;
}

static const char *alias_name(Scope *scope, const IrType *type) {
    Generator *g = scope->g;
    if (type->is_system_alias && g->target != TARGET_DEVICE)
        return type->alias;
    const char *meaning = type_spell(scope, type->aliased);
    const char *bare = type->aliased->record && strchr(meaning, ' ') ? strchr(meaning, ' ') + 1 : meaning;
    if (strcmp(bare, name_safe(g, type->alias)) == 0 && !type->aliased->is_const)
        return bare;
    const char *key = TEXT(g, "alias %s %s", type->alias, meaning), *name = name_global(g, key, type->alias);
    if (is_needed(scope, key)) {
        const char *declaration = type_declare(scope, type->aliased, name);
        strbuf_printf(&g->declarations, "typedef %s;\n", declaration);
    }
    return name;
}

static const char *base_name(Scope *scope, const IrType *type) {
    if (type->alias)
        return alias_name(scope, type);
    if (type->kind == TYPE_RECORD)
        return record_name(scope, type);
    if (!is_spellable(type) && (type->kind != TYPE_FLOAT || scope_is_device(scope)))
        return refuse(scope->g, scope->function, scope->function->pos,
                      "'%s' uses %s, which has no plain form in CUDA", scope->function->name,
                      type->kind == TYPE_COMPLEX ? "a complex type (keep the two parts in a struct)"
                      : type->kind == TYPE_FLOAT ? TEXT(scope->g, "'%s'", type->name)
                                                 : "a vector, atomic or anonymous member's type");
    if (type->name && strcmp(type->name, "void") != 0)
        return type->name;
    return type->kind == TYPE_VOID ? "void" : "int";
}

const char *type_parameters(Scope *scope, const IrSignature *signature) {
    Texts params = {0};
    for (size_t i = 0; i < signature->params.count; i++)
        add_text(scope->g, &params, "%s", type_spell(scope, signature->params.items[i]));
    if (signature->is_variadic)
        add_text(scope->g, &params, "...");
    return join(scope->g, &params, ", ");
}

const char *type_declare(Scope *scope, const IrType *type, const char *name) {
    Generator *g = scope->g;
    if (type->alias && type->is_system_alias && !is_standard_alias(type->alias)) {
        IrType plain = *type->aliased;
        plain.is_const |= type->is_const;
        return type_declare(scope, &plain, name);
    }
    if (!type->alias && type->kind == TYPE_POINTER) {
        const IrType *target = type->target;
        while (type_is_variable(type->target) && target->kind == TYPE_ARRAY)
            target = target_of(g, target);
        const char *inner = TEXT(g, "*%s%s%s", type->is_const ? "const " : "",
                                 type->is_restrict ? "__restrict__ " : "", name);
        const bool binds_tighter =
            !target->alias && (target->kind == TYPE_ARRAY || target->kind == TYPE_FUNCTION);
        return type_declare(scope, target, binds_tighter ? TEXT(g, "(%s)", inner) : inner);
    }
    if (!type->alias && type->kind == TYPE_ARRAY) {
        type_complete(scope, type);
        if (type_is_variable(type->target))
            return type_declare(scope, ir_type_element(type),
                                TEXT(g, "%s[%s]", name, subscript_length(scope, type)));
        const char *length = type->length_var ? name_use(scope, type->length_var)
                             : type->length   ? TEXT(g, "%" PRId64, type->length)
                                              : "";
        return type_declare(scope, target_of(g, type), TEXT(g, "%s[%s]", name, length));
    }
    if (!type->alias && type->kind == TYPE_FUNCTION)
        return type_declare(scope, type->signature->result,
                            TEXT(g, "%s(%s)", name, type_parameters(scope, type->signature)));
    const bool is_const = type->is_const && !(type->alias && type->aliased->is_const);
    return TEXT(g, "%s%s%s%s%s", is_const ? "const " : "", type->is_volatile ? "volatile " : "",
                base_name(scope, type), *name ? " " : "", name);
}

const char *type_spell(Scope *scope, const IrType *type) {
    return type_declare(scope, type, "");
}
