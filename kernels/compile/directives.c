#include "kernels/compile/directives.h"

#include <ctype.h>
#include <string.h>

static const char *skip_blanks(const char *at) {
    return at + strspn(at, " \t");
}

/* Past white space and comments. */
static const char *skip_filler(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n\f\v");
        if (strncmp(at, "//", 2) == 0) {
            at += strcspn(at, "\n");
        } else if (strncmp(at, "/*", 2) == 0) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

static const char *skip_literal(const char *at) {
    const char quote = *at++;
    for (; *at && *at != quote && *at != '\n'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at == quote);
}

/* Takes the word at `*at`, which may be empty. */
static const char *take_word(Arena *arena, const char **at) {
    const char *start = *at;
    while (isalnum((unsigned char)**at) || **at == '_' || (unsigned char)**at > 127)
        ++*at;
    return arena_strndup(arena, start, (size_t)(*at - start));
}

static bool is_one_of(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0)
        words++;
    return *words != NULL;
}

/* `*at` follows the '#'. Returns whether it is an include that names its file. */
static bool take_directive(Arena *arena, const char **at, bool is_leading, Directives *found) {
    static const char *const harmless[] = {"if",    "ifdef", "ifndef", "elif", "else",
                                           "endif", "undef", "error",  NULL};
    *at = skip_blanks(*at);
    const char *word = take_word(arena, at);
    *at = skip_blanks(*at);
    const char opening = **at;
    if (strcmp(word, "include") == 0 && (opening == '"' || opening == '<')) {
        const size_t length = strcspn(*at + 1, opening == '"' ? "\"\n" : ">\n");
        VEC_PUSH(arena, &found->includes,
                 (Include){arena_strndup(arena, *at + 1, length), opening == '"', is_leading});
        *at += 1 + length;
        *at += **at != '\0';
        return true;
    }
    if (strcmp(word, "define") == 0)
        VEC_PUSH(arena, &found->macros, take_word(arena, at));
    else if (strcmp(word, "pragma") == 0)
        found->has_pragmas |= strcmp(take_word(arena, at), "unroll") != 0;
    else
        found->hides_includes |= !is_one_of(word, harmless);
    return false;
}

Directives directives_scan(Arena *arena, const char *text) {
    static const char *const kernel_marks[] = {"__global__", "KERNEL", NULL};
    Directives found = {0};
    bool is_leading = true, starts_line = true;
    const char *last = "", *before_last = "";
    for (const char *end = text, *at = skip_filler(text); *at; end = at, at = skip_filler(at)) {
        starts_line |= memchr(end, '\n', (size_t)(at - end)) != NULL;
        if (*at == '#' && starts_line) {
            at++;
            is_leading &= take_directive(arena, &at, is_leading, &found);
            starts_line = false;
            continue;
        }
        is_leading = starts_line = false;
        const char *word = take_word(arena, &at);
        if (*word == '\0')
            at = *at == '"' || *at == '\'' ? skip_literal(at) : at + 1;
        else if (strcmp(last, "void") == 0 && is_one_of(before_last, kernel_marks))
            VEC_PUSH(arena, &found.kernels, word);
        found.has_pragmas |= strcmp(word, "_Pragma") == 0;
        before_last = last;
        last = word;
    }
    return found;
}
