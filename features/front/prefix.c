/* Standard headers are most of the time that a small file takes to parse. Those that a file includes before
   anything else mean the same in every such file, so they can be precompiled once. */
#include "features/front/prefix.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 255, HEADERS_FOLLOWED = 8 };

/* They may be included in any order, and more than once. */
static const char *const standard_headers[] = {"stdio.h",   "stdlib.h", "string.h",  "math.h",   "stdint.h",
                                               "stdbool.h", "time.h",   "pthread.h", "unistd.h", "float.h",
                                               "limits.h",  "ctype.h",  "errno.h"};

/* Its bit in a set of them, or 0. */
static unsigned standard_bit(const char *header) {
    for (size_t i = 0; i < COUNT_OF(standard_headers); i++)
        if (strcmp(header, standard_headers[i]) == 0)
            return 1U << i;
    return 0;
}

static const char *on_include_path(Arena *arena, const FlagList *flags, const char *header) {
    for (size_t i = 0; i + 1 < flags->count; i++)
        if (strcmp(flags->items[i], "-I") == 0 &&
            file_is_regular(path_join(arena, flags->items[i + 1], header)))
            return path_join(arena, flags->items[i + 1], header);
    return NULL;
}

static const char *past_comments(const char *text) {
    for (;;) {
        text += strspn(text, " \t\r\n");
        const char *end = strncmp(text, "/*", 2) == 0 ? strstr(text + 2, "*/") : NULL;
        if (end)
            text = end + 2;
        else if (strncmp(text, "//", 2) == 0 && text[strcspn(text, "\\\n")] != '\\')
            text += strcspn(text, "\n");
        else
            return text;
    }
}

typedef struct {
    char word[LONGEST_NAME + 1], argument[LONGEST_NAME + 1]; /* both empty if it is no plain directive */
    const char *rest;
} Directive;

static Directive next_directive(Arena *arena, const char *text) {
    Directive directive = {0};
    char extra = 0;
    text = past_comments(text);
    const size_t length = strcspn(text, "\r\n");
    if (sscanf(arena_strndup(arena, text, length), "# %255[a-z] %255s %c", directive.word, directive.argument,
               &extra) != 2)
        directive = (Directive){0};
    directive.rest = text + length;
    return directive;
}

/* Names that start with an underscore are how standard headers are told to mean something else. */
static const char *past_guard(Arena *arena, const char *text) {
    const Directive test = next_directive(arena, text), definition = next_directive(arena, test.rest);
    if (strcmp(test.word, "pragma") == 0 && strcmp(test.argument, "once") == 0)
        return test.rest;
    const bool is_guard = strcmp(test.word, "ifndef") == 0 && strcmp(definition.word, "define") == 0 &&
                          strcmp(test.argument, definition.argument) == 0 && test.argument[0] != '_';
    return is_guard ? definition.rest : text;
}

const char *prefix_of(Arena *arena, const char *path, const char *text, const FlagList *flags) {
    unsigned included = 0;
    for (size_t i = 0; i < flags->count; i++)
        if (strcmp(flags->items[i], "-include") == 0 || strcmp(flags->items[i], "-imacros") == 0 ||
            strcmp(flags->items[i], "-iquote") == 0)
            return "";
    for (int followed = 0; followed < HEADERS_FOLLOWED;) {
        const Directive include = next_directive(arena, text);
        const size_t length = strlen(include.argument);
        if (strcmp(include.word, "include") != 0 || length < 3)
            break;
        const char *header = arena_strndup(arena, include.argument + 1, length - 2);
        const char *beside = path_join(arena, path_directory(arena, path), header);
        const char *own = include.argument[0] == '"' && file_is_regular(beside)
                              ? beside
                              : on_include_path(arena, flags, header);
        Bytes contents = {0};
        if (!own && standard_bit(header)) {
            included |= standard_bit(header);
            text = include.rest;
        } else if (own && file_read(arena, own, FRONT_MAX_FILE_BYTES, &contents, &(Diag){0})) {
            path = own;
            text = past_guard(arena, contents.data);
            followed++;
        } else {
            break;
        }
    }
    StrBuf prefix = {0};
    for (size_t i = 0; i < COUNT_OF(standard_headers); i++)
        if (included >> i & 1)
            strbuf_printf(&prefix, "#include <%s>\n", standard_headers[i]);
    return strbuf_finish(&prefix, arena);
}
