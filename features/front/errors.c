/* Parse errors, and the functions that they reach. Clang drops a statement that uses a broken declaration
   without a word, so damage spreads by name: through types, variables and macros to their users. */
#include "features/front/lower.h"

#include <glob.h>
#include <string.h>

enum { MESSAGES_SHOWN = 5, PARENTS_SEARCHED = 4 };

bool errors_present(CXTranslationUnit tu) {
    bool found = false;
    for (unsigned i = 0; !found && i < clang_getNumDiagnostics(tu); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(tu, i);
        found = clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error;
        clang_disposeDiagnostic(diagnostic);
    }
    return found;
}

/* A folder near the source that holds `header`, or "DIR". */
static const char *suggest_directory(Lowering *l, const char *header) {
    const char *directory = path_directory(&l->scratch, l->unit->path);
    const char *found = NULL;
    for (int up = 0; up <= PARENTS_SEARCHED && !found; up++) {
        if (file_is_regular(path_join(&l->scratch, directory, header)))
            return directory;
        glob_t matches = {0};
        const char *pattern = path_join(&l->scratch, directory, arena_printf(&l->scratch, "*/%s", header));
        if (glob(pattern, 0, NULL, &matches) == 0)
            found = arena_strndup(&l->scratch, matches.gl_pathv[0],
                                  strlen(matches.gl_pathv[0]) - strlen(header) - 1);
        globfree(&matches);
        if (file_is_directory(path_join(&l->scratch, directory, ".git")))
            break;
        const char *name = path_base_name(directory);
        directory = strcmp(name, ".") == 0 || strcmp(name, "..") == 0
                        ? path_join(&l->scratch, directory, "..")
                        : path_directory(&l->scratch, directory);
    }
    return found ? found : "DIR";
}

static void record(Lowering *l, CXDiagnostic diagnostic) {
    ParseError error = {0};
    unsigned line = 0, column = 0;
    clang_getExpansionLocation(clang_getDiagnosticLocation(diagnostic), &error.file, &line, &column,
                               &error.offset);
    const char *text = cursor_take_string(&l->scratch, clang_getDiagnosticSpelling(diagnostic));
    const char *name_end = text[0] == '\'' ? strstr(text, "' file not found") : NULL;
    if (name_end) {
        const char *header = arena_strndup(&l->scratch, text + 1, (size_t)(name_end - text - 1));
        text = arena_printf(&l->scratch,
                            "header '%s' was not found; pass its folder at the end of the command: -- -I %s",
                            header, suggest_directory(l, header));
        l->unit->misses_header = true;
    }
    const char *path = error.file ? cursor_take_string(&l->scratch, clang_getFileName(error.file)) : NULL;
    error.text = path ? arena_printf(l->arena, "%s:%u:%u: %s", path, line, column, text)
                      : arena_printf(l->arena, "%s: %s", l->unit->path, text);
    VEC_PUSH(&l->scratch, &l->errors, error);
    if (l->errors.count <= MESSAGES_SHOWN || name_end)
        VEC_PUSH(l->arena, &l->unit->messages, error.text);
}

static const char *error_within(const Lowering *l, CXSourceRange range) {
    CXFile file = NULL;
    unsigned begin = 0, end = 0;
    clang_getExpansionLocation(clang_getRangeStart(range), &file, NULL, NULL, &begin);
    clang_getExpansionLocation(clang_getRangeEnd(range), NULL, NULL, NULL, &end);
    for (size_t i = 0; i < l->errors.count; i++) {
        const ParseError *error = &l->errors.items[i];
        if (error->offset >= begin && error->offset <= end && clang_File_isEqual(error->file, file))
            return error->text;
    }
    return NULL;
}

static const char *damaged_name_within(Lowering *l, CXSourceRange range) {
    CXFile file = NULL;
    unsigned begin = 0, end = 0, count = 0;
    clang_getExpansionLocation(clang_getRangeStart(range), &file, NULL, NULL, &begin);
    clang_getExpansionLocation(clang_getRangeEnd(range), NULL, NULL, NULL, &end);
    if (!l->damaged_names.count || !file)
        return NULL;
    CXToken *tokens = NULL;
    clang_tokenize(l->tu,
                   clang_getRange(clang_getLocationForOffset(l->tu, file, begin),
                                  clang_getLocationForOffset(l->tu, file, end)),
                   &tokens, &count);
    const char *error = NULL;
    for (unsigned i = 0; i < count && !error; i++)
        if (clang_getTokenKind(tokens[i]) == CXToken_Identifier)
            error = map_get_text(&l->damaged_names,
                                 cursor_take_string(&l->scratch, clang_getTokenSpelling(l->tu, tokens[i])));
    clang_disposeTokens(l->tu, tokens, count);
    return error;
}

const char *errors_affecting(Lowering *l, CXCursor declaration) {
    if (!l->errors.count)
        return NULL;
    const CXSourceRange extent = clang_getCursorExtent(declaration);
    const char *error = error_within(l, extent);
    if (!error)
        error = damaged_name_within(l, extent);
    return !error && clang_isInvalidDeclaration(declaration) ? l->errors.items[0].text : error;
}

/* Returns whether the name is newly damaged. An error in a function's body spares its callers' text. */
static bool spread_damage(Lowering *l, CXCursor cursor) {
    if ((!clang_isDeclaration(cursor.kind) && cursor.kind != CXCursor_MacroDefinition) ||
        clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)) ||
        (cursor.kind == CXCursor_FunctionDecl && !clang_isInvalidDeclaration(cursor)))
        return false;
    const char *name = cursor_take_string(&l->scratch, clang_getCursorSpelling(cursor));
    const char *error = map_get_text(&l->damaged_names, name) ? NULL : errors_affecting(l, cursor);
    if (!error)
        return false;
    map_put_text(&l->scratch, &l->damaged_names, name, (void *)error);
    const Cursors members = cursor.kind == CXCursor_EnumDecl ? cursor_children(l, cursor) : (Cursors){0};
    for (size_t i = 0; i < members.count; i++)
        map_put_text(&l->scratch, &l->damaged_names,
                     cursor_take_string(&l->scratch, clang_getCursorSpelling(members.items[i])),
                     (void *)error);
    return true;
}

void errors_collect(Lowering *l, const Cursors *top_level) {
    for (unsigned i = 0; i < clang_getNumDiagnostics(l->tu); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(l->tu, i);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            record(l, diagnostic);
        clang_disposeDiagnostic(diagnostic);
    }
    if (l->errors.count > l->unit->messages.count)
        VEC_PUSH(l->arena, &l->unit->messages,
                 arena_printf(l->arena, "%s: %zu more errors", l->unit->path,
                              l->errors.count - l->unit->messages.count));
    for (bool spreading = l->errors.count > 0; spreading;) {
        spreading = false;
        for (size_t i = 0; i < top_level->count; i++)
            spreading |= spread_damage(l, top_level->items[i]);
    }
}
