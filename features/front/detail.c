/* The details of features/ir/detail.h. */
#include "features/ir/detail.h"
#include "base/text.h"
#include "features/front/lower.h"

#include <string.h>

static CXFile file_at(CXSourceLocation location, unsigned *offset) {
    CXFile file = NULL;
    clang_getExpansionLocation(location, &file, NULL, NULL, offset);
    return file;
}

static const char *system_header_of(Lowering *l, CXCursor declaration) {
    const CXSourceLocation location = clang_getCursorLocation(declaration);
    if (!clang_Location_isInSystemHeader(location))
        return NULL;
    const char *path = cursor_take_string(l->arena, clang_getFileName(file_at(location, NULL)));
    const char *folder = path_base_name(path_directory(&l->scratch, path));
    const bool is_nested = strcmp(folder, "sys") == 0 || strstr(path, "/bits/");
    return is_nested ? arena_printf(l->arena, "%s/%s", strstr(path, "/bits/") ? "bits" : folder,
                                    path_base_name(path))
                     : path_base_name(path);
}

const IrType *detail_written_type(Lowering *l, CXType type) {
    IrType written = *lower_type(l, type);
    const CXType named = type.kind == CXType_Elaborated ? clang_Type_getNamedType(type) : type;
    if (named.kind == CXType_Typedef) {
        const CXCursor declaration = clang_getTypeDeclaration(named);
        written.alias = cursor_take_string(l->arena, clang_getCursorSpelling(declaration));
        written.aliased = detail_written_type(l, clang_getTypedefDeclUnderlyingType(declaration));
        written.is_system_alias = system_header_of(l, declaration) != NULL;
        written.target = written.aliased->target;
    } else if (named.kind == CXType_Pointer) {
        written.target = detail_written_type(l, clang_getPointeeType(named));
    } else if (written.kind == TYPE_ARRAY && clang_getArrayElementType(named).kind != CXType_Invalid) {
        written.target = detail_written_type(l, clang_getArrayElementType(named));
    }
    return arena_copy(l->arena, &written, 1, sizeof written);
}

typedef struct {
    Lowering *l;
    IrRecord *record;
} FieldScan;

static enum CXVisitorResult add_field(CXCursor field, CXClientData data) {
    const FieldScan *scan = data;
    Lowering *l = scan->l;
    const char *name = cursor_take_string(l->arena, clang_getCursorSpelling(field));
    const IrField added = {strchr(name, ' ') ? "" : name, detail_written_type(l, clang_getCursorType(field)),
                           clang_Cursor_getOffsetOfField(field) / 8, clang_getFieldDeclBitWidth(field)};
    VEC_PUSH(l->arena, &scan->record->fields, added);
    return CXVisit_Continue;
}

static void describe_record(Lowering *l, CXType type, IrType *lowered) {
    const CXCursor declaration = clang_getTypeDeclaration(type);
    lowered->record = cursor_map_get(&l->records, declaration);
    if (lowered->record)
        return;
    const char *spelling = cursor_take_string(
        &l->scratch, clang_getTypeSpelling(clang_getCanonicalType(clang_getCursorType(declaration))));
    IrRecord *record = ARENA_NEW(l->arena, IrRecord);
    *record = (IrRecord){.name = clang_Cursor_isAnonymous(declaration) ? "" : lowered->name,
                         .header = system_header_of(l, declaration),
                         .has_tag = strchr(spelling, ' ') != NULL,
                         .is_complete = clang_Type_getSizeOf(type) >= 0,
                         .align_bytes = clang_Type_getAlignOf(type)};
    lowered->record = record;
    cursor_map_put(l, &l->records, declaration, record);
    if (record->is_complete)
        clang_Type_visitFields(type, add_field, &(FieldScan){l, record});
}

static const IrSignature *signature_of(Lowering *l, CXType type) {
    IrSignature *signature = ARENA_NEW(l->arena, IrSignature);
    signature->result = detail_written_type(l, clang_getResultType(type));
    signature->is_variadic = clang_isFunctionTypeVariadic(type);
    for (int i = 0; i < clang_getNumArgTypes(type); i++) {
        const IrType *param = detail_written_type(l, clang_getArgType(type, (unsigned)i));
        VEC_PUSH(l->arena, &signature->params, param);
    }
    return signature;
}

void detail_of_type(Lowering *l, CXType type, IrType *lowered) {
    if (type.kind == CXType_Enum)
        type = clang_getCanonicalType(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)));
    if (lowered->kind == TYPE_INT || lowered->kind == TYPE_FLOAT)
        lowered->name = cursor_take_string(l->arena, clang_getTypeSpelling(clang_getUnqualifiedType(type)));
    if (lowered->kind == TYPE_RECORD)
        describe_record(l, type, lowered);
    if (lowered->kind == TYPE_FUNCTION)
        lowered->signature = signature_of(l, type);
}

IrVarDetail *detail_of_var(Lowering *l, CXCursor declaration) {
    const IrVarDetail detail = {.written = detail_written_type(l, clang_getCursorType(declaration)),
                                .header = system_header_of(l, declaration),
                                .is_in_function = clang_getCursorLinkage(declaration) == CXLinkage_NoLinkage,
                                .is_thread_local = clang_getCursorTLSKind(declaration) != CXTLS_None};
    return arena_copy(l->arena, &detail, 1, sizeof detail);
}

IrNodeDetail *detail_of_node(Lowering *l, const IrNode *node) {
    IrNode *own = (IrNode *)node;
    if (!own->detail)
        own->detail = ARENA_NEW(l->arena, IrNodeDetail);
    return (IrNodeDetail *)own->detail;
}

void detail_of_function(Lowering *l, CXCursor declaration, const IrNode *node) {
    detail_of_node(l, node)->header = system_header_of(l, clang_getCanonicalCursor(declaration));
}

typedef VEC(const char *) Words;

/* The tokens of a range, as far as they are all of the given kind or punctuation. */
static Words words_in(Lowering *l, CXSourceRange range, CXTokenKind kind) {
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(l->tu, range, &tokens, &count);
    Words words = {0};
    for (unsigned i = 0; i < count; i++) {
        if (clang_getTokenKind(tokens[i]) != kind && clang_getTokenKind(tokens[i]) != CXToken_Punctuation)
            break;
        VEC_PUSH(&l->scratch, &words, cursor_take_string(l->arena, clang_getTokenSpelling(l->tu, tokens[i])));
    }
    clang_disposeTokens(l->tu, tokens, count);
    return words;
}

static bool check_constant(const IrNode *node, void *context) {
    *(bool *)context &= node->kind == IR_INT || node->kind == IR_REAL || node->kind == IR_UNARY ||
                        node->kind == IR_BINARY || node->kind == IR_CAST || node->kind == IR_CONDITIONAL;
    *(bool *)context &= node->type && node->type->kind != TYPE_POINTER;
    return *(bool *)context;
}

/* The one identifier that the whole expression was written as, if it expands to a constant. */
static const char *macro_name(Lowering *l, CXCursor cursor, const IrNode *node) {
    enum { LONGEST_NAME = 80 };
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    CXFile file = NULL, last_file = NULL;
    unsigned begin = 0, end = 0;
    clang_getFileLocation(clang_getRangeStart(extent), &file, NULL, NULL, &begin);
    clang_getFileLocation(clang_getRangeEnd(extent), &last_file, NULL, NULL, &end);
    size_t length = 0;
    const char *text = file && file == last_file && end > begin && end - begin <= LONGEST_NAME
                           ? clang_getFileContents(l->tu, file, &length)
                           : NULL;
    if (!text || end > length)
        return NULL;
    const char *name = arena_strndup(&l->scratch, text + begin, end - begin);
    bool is_constant = !strchr("0123456789", name[0]) && !name[text_word_length(name)];
    if (is_constant)
        ir_walk(node, check_constant, &is_constant);
    return is_constant ? arena_strdup(l->arena, name) : NULL;
}

/* A part of a macro's expansion has the whole macro's place, but is not what the name stands for. */
static bool forget_name(const IrNode *node, void *name) {
    if (node->detail && node->detail->constant && strcmp(node->detail->constant, name) == 0)
        ((IrNodeDetail *)node->detail)->constant = NULL;
    return true;
}

static void describe_size(Lowering *l, CXCursor cursor, const IrNode *node) {
    const Cursors children = cursor_children(l, cursor);
    const CXType operand = children.count == 1 ? clang_getCursorType(children.items[0]) : (CXType){0};
    if (children.count == 1 && clang_Type_getSizeOf(operand) == node->value) {
        const IrType *type = detail_written_type(l, operand);
        detail_of_node(l, node)->type = type->kind == TYPE_ARRAY ? NULL : type;
        return;
    }
    const Words words =
        children.count ? (Words){0} : words_in(l, clang_getCursorExtent(cursor), CXToken_Keyword);
    if (words.count == 4 && strcmp(words.items[0], "sizeof") == 0 && strcmp(words.items[3], ")") == 0 &&
        words.items[2][0] != '_')
        detail_of_node(l, node)->text = arena_printf(l->arena, "sizeof(%s)", words.items[2]);
}

/* libclang lists the outermost length twice. */
static const IrNode *without_repeats(Lowering *l, const IrNode *operands) {
    Nodes distinct = {0};
    for (size_t i = 0; i < operands->count; i++) {
        size_t earlier = 0;
        while (memcmp(&operands->kids[earlier]->pos, &operands->kids[i]->pos, sizeof(IrPos)) != 0)
            earlier++;
        if (earlier == i)
            VEC_PUSH(&l->scratch, &distinct, operands->kids[i]);
    }
    return node_from_list(l, IR_LIST, operands->pos, operands->type, &distinct);
}

/* libclang doesn't give the type in sizeof(double[n]), so only the plain spellings are understood. */
void detail_of_variable_size(Lowering *l, CXCursor cursor, const IrNode *node, const IrNode *operands) {
    IrNodeDetail *detail = detail_of_node(l, node->kids[0]);
    const Words words = words_in(l, clang_getCursorExtent(cursor), CXToken_Keyword);
    const Cursors children = cursor_children(l, cursor);
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(l->tu, clang_getCursorExtent(cursor), &tokens, &count);
    const bool is_array_type =
        count > 3 &&
        strcmp(cursor_take_string(&l->scratch, clang_getTokenSpelling(l->tu, tokens[3])), "[") == 0;
    clang_disposeTokens(l->tu, tokens, count);
    if (is_array_type && words.count > 3 && words.items[2][0] != '_' && words.items[2][0] != '*')
        detail->text = arena_printf(l->arena, "sizeof(%s)", words.items[2]);
    else if (is_array_type && children.count && children.items[0].kind == CXCursor_TypeRef &&
             clang_Type_getSizeOf(clang_getCursorType(children.items[0])) > 0)
        detail->type = detail_written_type(l, clang_getCursorType(children.items[0]));
    if (detail->text || detail->type || (operands->count == 1 && operands->kids[0]->type->kind == TYPE_ARRAY))
        detail->lengths = without_repeats(l, operands);
}

static const char *literal_text(Lowering *l, CXCursor cursor) {
    const CXSourceLocation location = clang_getCursorLocation(cursor);
    const Words words = words_in(l, clang_getRange(location, location), CXToken_Literal);
    return words.count && strchr("0123456789.'", words.items[0][0]) && !strchr(words.items[0], '\n')
               ? words.items[0]
               : NULL;
}

static const char **designated_fields(Lowering *l, CXCursor list) {
    const Cursors items = cursor_children(l, list);
    const char **fields = ARENA_ARRAY(l->arena, const char *, items.count);
    for (size_t i = 0; i < items.count; i++) {
        const bool is_designated = items.items[i].kind == CXCursor_UnexposedExpr &&
                                   clang_getCursorType(items.items[i]).kind == CXType_Void;
        const Cursors parts = is_designated ? cursor_children(l, items.items[i]) : (Cursors){0};
        fields[i] = !is_designated ? ""
                    : parts.count == 2 && parts.items[0].kind == CXCursor_MemberRef
                        ? cursor_take_string(l->arena, clang_getCursorSpelling(parts.items[0]))
                        : "?";
    }
    return fields;
}

void detail_of_expression(Lowering *l, CXCursor cursor, const IrNode *node) {
    const enum CXCursorKind kind = cursor.kind;
    const char *text = kind == CXCursor_IntegerLiteral || kind == CXCursor_FloatingLiteral ||
                               kind == CXCursor_CharacterLiteral
                           ? literal_text(l, cursor)
                           : NULL;
    if (text)
        detail_of_node(l, node)->text = text;
    if (kind == CXCursor_StringLiteral)
        detail_of_node(l, node)->text = cursor_take_string(l->arena, clang_getCursorSpelling(cursor));
    if (kind == CXCursor_UnaryExpr && node->kind == IR_INT)
        describe_size(l, cursor, node);
    if (kind == CXCursor_CStyleCastExpr)
        detail_of_node(l, node->kind == IR_BLOCK ? node->kids[node->count - 1] : node)->type =
            detail_written_type(l, clang_getCursorType(cursor));
    if (kind == CXCursor_InitListExpr && node->value)
        detail_of_node(l, node)->fields = designated_fields(l, cursor);
    const char *name = kind == CXCursor_UnexposedExpr ? NULL : macro_name(l, cursor, node);
    if (name) {
        ir_walk(node, forget_name, (void *)name);
        detail_of_node(l, node)->constant = name;
    }
}
