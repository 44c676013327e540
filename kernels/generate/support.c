/* The helpers that a port carries. In their files, a line "//@ WORD..." starts a part that is wanted if the
   port, or another part that is wanted, holds one of those words. */
#include "kernels/bundle/embedded.h"
#include "kernels/generate/generator.h"

#include <string.h>

typedef struct {
    const char *words, *text;
    bool is_wanted;
} Part;

typedef VEC(Part) Parts;

static Parts parts_of(Generator *g, const char *file) {
    static const char marker[] = "//@ ";
    const EmbeddedFile *embedded = embedded_files;
    while (strcmp(embedded->path, TEXT(g, "kernels/generate/support/%s", file)) != 0)
        embedded++;
    Parts parts = {0};
    char *text = arena_strndup(g->arena, embedded->start, (size_t)(embedded->end - embedded->start));
    for (char *start = strstr(text, marker), *next = NULL; start; start = next) {
        char *const words_end = strchr(start + strlen(marker), '\n');
        next = strstr(words_end, marker);
        for (char *end = next; end && *end != '\n'; end--)
            *end = '\0'; /* the next marker's indentation */
        *words_end = '\0';
        VEC_PUSH(g->arena, &parts, (Part){start + strlen(marker), words_end + 1, false});
    }
    return parts;
}

static bool names_any(Generator *g, const char *text, const char *words) {
    for (char *rest = arena_strdup(g->arena, words); rest;)
        if (strstr(text, strsep(&rest, " ")))
            return true;
    return false;
}

const char *support_for(Generator *g, const char *file, const char *users) {
    const Parts parts = parts_of(g, file);
    const char *wanted = "";
    for (bool has_grown = true; has_grown;) {
        StrBuf text = {0};
        has_grown = false;
        for (Part *part = parts.items; part < parts.items + parts.count; part++) {
            const bool is_wanted =
                part->is_wanted || names_any(g, users, part->words) || names_any(g, wanted, part->words);
            has_grown |= is_wanted != part->is_wanted;
            part->is_wanted = is_wanted;
            strbuf_puts(&text, is_wanted ? part->text : "");
        }
        wanted = strbuf_finish(&text, g->arena);
    }
    return wanted;
}
