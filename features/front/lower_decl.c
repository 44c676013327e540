/* Types and variables. */
#include "features/front/lower.h"

#include <string.h>

static const IrType *add_type(Lowering *l, IrType type) {
    type.id = (int)l->unit->types.count;
    const IrType *added = arena_copy(l->arena, &type, 1, sizeof type);
    VEC_PUSH(l->arena, &l->unit->types, added);
    return added;
}

static bool is_array(CXType type) {
    return type.kind == CXType_ConstantArray || type.kind == CXType_VariableArray ||
           type.kind == CXType_IncompleteArray;
}

static IrTypeKind kind_of(CXType type) {
    if (type.kind == CXType_Bool)
        return TYPE_BOOL;
    if ((type.kind >= CXType_Char_U && type.kind <= CXType_Int128) || type.kind == CXType_Enum)
        return TYPE_INT;
    if ((type.kind >= CXType_Float && type.kind <= CXType_LongDouble) ||
        (type.kind >= CXType_Float128 && type.kind <= CXType_Float16))
        return TYPE_FLOAT;
    if (type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto)
        return TYPE_FUNCTION;
    return type.kind == CXType_Void      ? TYPE_VOID
           : type.kind == CXType_Complex ? TYPE_COMPLEX
           : type.kind == CXType_Pointer ? TYPE_POINTER
           : type.kind == CXType_Record  ? TYPE_RECORD
           : is_array(type)              ? TYPE_ARRAY
                                         : TYPE_OTHER;
}

static const char *type_name(Lowering *l, CXType type, IrTypeKind kind) {
    if (kind == TYPE_RECORD) {
        const CXCursor record = clang_getTypeDeclaration(type);
        return clang_Cursor_isAnonymous(record)
                   ? "struct"
                   : cursor_take_string(l->arena, clang_getCursorSpelling(record));
    }
    return kind == TYPE_VOID       ? "void"
           : kind == TYPE_BOOL     ? "bool"
           : kind == TYPE_FUNCTION ? "function"
                                   : "other";
}

const IrType *lower_type(Lowering *l, CXType written) {
    const CXType type = clang_getCanonicalType(written);
    const IrType *known = map_get(&l->types, map_key(type.data[0]));
    if (known)
        return known;
    const IrTypeKind kind = kind_of(type);
    const bool sized = kind != TYPE_FUNCTION && kind != TYPE_VOID && type.kind != CXType_Invalid &&
                       type.kind != CXType_Unexposed && type.kind != CXType_Dependent;
    const long long bytes = sized ? clang_Type_getSizeOf(type) : 0;
    IrType made = {.kind = kind,
                   .bytes = bytes > 0 ? bytes : 0,
                   .is_const = clang_isConstQualifiedType(type),
                   .is_restrict = clang_isRestrictQualifiedType(type),
                   .is_volatile = clang_isVolatileQualifiedType(type),
                   .is_unsigned = type.kind >= CXType_Bool && type.kind <= CXType_UInt128,
                   .name = type_name(l, type, kind)};
    if (type.kind == CXType_Enum)
        made.is_unsigned =
            lower_type(l, clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)))->is_unsigned;
    if (kind == TYPE_RECORD)
        made.is_union = clang_getTypeDeclaration(type).kind == CXCursor_UnionDecl;
    if (kind == TYPE_POINTER)
        made.target = lower_type(l, clang_getPointeeType(type));
    if (kind == TYPE_ARRAY)
        made.target = lower_type(l, clang_getArrayElementType(type));
    if (type.kind == CXType_ConstantArray)
        made.length = clang_getArraySize(type);
    known = add_type(l, made);
    map_put(&l->scratch, &l->types, map_key(type.data[0]), (void *)known);
    if (l->in_detail)
        detail_of_type(l, type, (IrType *)known);
    return known;
}

/* Our own types share the table with clang's, under keys that no address of clang's can equal. */
static const IrType *own_type(Lowering *l, uint64_t key, IrType type) {
    const IrType *known = map_get(&l->types, key);
    if (!known) {
        known = add_type(l, type);
        map_put(&l->scratch, &l->types, key, (void *)known);
    }
    return known;
}

const IrType *lower_pointer_to(Lowering *l, const IrType *target) {
    return own_type(l, map_key(target),
                    (IrType){.kind = TYPE_POINTER, .bytes = sizeof(void *), .target = target});
}

const IrType *lower_builtin_type(Lowering *l, IrTypeKind kind, int64_t bytes) {
    return own_type(l, 64 * (uint64_t)kind + (uint64_t)bytes + 1,
                    (IrType){.kind = kind, .bytes = bytes, .name = "void"});
}

static IrVar *add_var(Lowering *l, const char *name, const IrType *type, IrStorage storage) {
    IrVar *var = ARENA_NEW(l->arena, IrVar);
    *var = (IrVar){.id = (int)l->unit->vars.count, .name = name, .type = type, .storage = storage};
    VEC_PUSH(l->arena, &l->unit->vars, var);
    return var;
}

IrVar *lower_hidden_var(Lowering *l, const char *name, const IrType *type) {
    return add_var(l, arena_printf(l->arena, "%s.%zu", name, l->unit->vars.count), type, STORAGE_LOCAL);
}

static bool has_variable_length(const IrType *type) {
    for (; type; type = type->target)
        if (type->kind == TYPE_ARRAY && !type->bytes)
            return true;
    return false;
}

/* libclang's types don't carry the lengths of variable arrays. The declaration has them as children,
   innermost first, so they are taken from the end of `sizes` on the way in. */
static const IrType *with_lengths(Lowering *l, CXType type, Cursors *sizes, Nodes *lengths) {
    const IrType *plain = lower_type(l, type);
    if (type.kind == CXType_Elaborated)
        type = clang_Type_getNamedType(type);
    if (type.kind == CXType_Typedef) {
        const IrType *named = cursor_map_get(&l->typedefs, clang_getTypeDeclaration(type));
        return named ? named : plain;
    }
    if (!has_variable_length(plain) || (type.kind != CXType_Pointer && !is_array(type)))
        return plain;
    IrType made = *plain;
    if (is_array(type) && type.kind != CXType_IncompleteArray && sizes->count) {
        const CXCursor size = sizes->items[--sizes->count];
        if (type.kind == CXType_VariableArray) {
            const IrNode *length = lower_expression(l, size);
            IrNode *declare = node_new(l, IR_DECLARE, length->pos, NULL, 1, length);
            declare->var = made.length_var = lower_hidden_var(l, "length", length->type);
            VEC_PUSH(&l->scratch, lengths, declare);
        }
    }
    made.target = with_lengths(
        l, is_array(type) ? clang_getArrayElementType(type) : clang_getPointeeType(type), sizes, lengths);
    return add_type(l, made);
}

const IrType *lower_written_type(Lowering *l, CXCursor cursor, CXCursor operand, Nodes *lengths) {
    const CXType type = cursor.kind == CXCursor_TypedefDecl ? clang_getTypedefDeclUnderlyingType(cursor)
                                                            : clang_getCursorType(cursor);
    if (!has_variable_length(lower_type(l, type)))
        return lower_type(l, type);
    const Cursors children = cursor_children(l, cursor);
    Cursors sizes = {0};
    for (size_t i = 0; i + !clang_Cursor_isNull(operand) < children.count; i++)
        if (clang_isExpression(children.items[i].kind))
            VEC_PUSH(&l->scratch, &sizes, children.items[i]);
    return with_lengths(l, type, &sizes, lengths);
}

/* libclang reports an array parameter as written; only the spelling shows `[restrict n]`. */
static const IrType *adjust_parameter(Lowering *l, CXCursor parameter, const IrType *type) {
    if (type->kind == TYPE_FUNCTION)
        return lower_pointer_to(l, type);
    if (type->kind != TYPE_ARRAY)
        return type;
    const char *spelling =
        cursor_take_string(&l->scratch, clang_getTypeSpelling(clang_getCursorType(parameter)));
    const char *bracket = strchr(spelling, '[');
    const char *word = bracket ? strstr(bracket, "restrict") : NULL;
    IrType pointer = *lower_pointer_to(l, type->target);
    pointer.is_restrict = word && word < strchr(bracket, ']') && strchr(" ]", word[strlen("restrict")]) &&
                          strchr("[ _", word[-1]);
    return add_type(l, pointer);
}

static IrStorage storage_of(CXCursor declaration) {
    if (declaration.kind == CXCursor_ParmDecl)
        return STORAGE_PARAM;
    if (clang_Cursor_hasVarDeclGlobalStorage(declaration) != 1)
        return STORAGE_LOCAL;
    return clang_getCursorLinkage(declaration) == CXLinkage_External ? STORAGE_EXTERN : STORAGE_STATIC;
}

IrVar *lower_var(Lowering *l, CXCursor declaration) {
    const CXCursor first = clang_getCanonicalCursor(declaration);
    IrVar *var = cursor_map_get(&l->vars, first);
    if (var)
        return var;
    const CXCursor definition = clang_getCursorDefinition(declaration);
    if (!clang_Cursor_isNull(definition))
        declaration = definition;
    var = add_var(l, cursor_take_string(l->arena, clang_getCursorSpelling(declaration)),
                  lower_type(l, clang_getCursorType(declaration)), storage_of(declaration));
    cursor_map_put(l, &l->vars, first, var);
    IrVarDetail *detail = l->in_detail ? detail_of_var(l, declaration) : NULL;
    var->detail = detail;
    const CXCursor init = clang_Cursor_getVarDeclInitializer(declaration);
    if (var->storage >= STORAGE_STATIC && !clang_Cursor_isNull(init)) {
        const IrNode *value = lower_expression(l, init); /* also notes whose address it takes */
        var->init = ir_type_is_scalar(var->type) ? value : NULL;
        if (detail)
            detail->init = value;
    }
    return var;
}

void lower_declaration(Lowering *l, CXCursor declaration, Nodes *statements) {
    if (declaration.kind == CXCursor_TypedefDecl) {
        const IrType *type = lower_written_type(l, declaration, clang_getNullCursor(), statements);
        cursor_map_put(l, &l->typedefs, declaration, (void *)type);
    }
    if (declaration.kind != CXCursor_VarDecl && declaration.kind != CXCursor_ParmDecl)
        return;
    IrVar *var = lower_var(l, declaration);
    if (var->storage >= STORAGE_STATIC)
        return;
    const CXCursor init = clang_Cursor_getVarDeclInitializer(declaration);
    var->type = lower_written_type(l, declaration, init, statements);
    if (var->storage == STORAGE_PARAM) {
        if (var->detail)
            ((IrVarDetail *)var->detail)->declared = var->type;
        var->type = adjust_parameter(l, declaration, var->type);
        return;
    }
    const IrNode *value = clang_Cursor_isNull(init) ? NULL : lower_expression(l, init);
    if (value && value->kind == IR_LIST && value->count == 1 && ir_type_is_scalar(var->type))
        value = value->kids[0];
    IrNode *declare = node_new(l, IR_DECLARE, cursor_pos(declaration), NULL, 1, value);
    declare->var = var;
    VEC_PUSH(&l->scratch, statements, declare);
    lower_field_values(l, declaration, declare, statements);
    if (tokens_has_attribute(l, declaration, "cleanup")) {
        IrNode *cleanup = node_new(l, IR_OPAQUE, declare->pos, lower_builtin_type(l, TYPE_VOID, 0), 0);
        cleanup->name = "a variable with a cleanup function";
        VEC_PUSH(&l->scratch, statements, cleanup);
    }
}

void lower_queue_function(Lowering *l, CXCursor declaration) {
    const CXCursor definition = clang_getCursorDefinition(declaration);
    if (clang_Cursor_isNull(definition) || cursor_map_get(&l->queued_functions, definition) ||
        clang_Location_isInSystemHeader(clang_getCursorLocation(definition)))
        return;
    cursor_map_put(l, &l->queued_functions, definition, l);
    VEC_PUSH(&l->scratch, &l->pending_functions, definition);
}
