#include "kernels/compile/batch.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/strbuf.h"

#include <stdlib.h>

enum { MAX_SOURCE_BYTES = 64 << 20, MAX_FILES = 64 };

static bool lists(const TextList *list, const char *text) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0)
            return true;
    return false;
}

/* NULL unless the header lies where the including file says. */
static const char *resolve(Arena *arena, const char *includer, const Include *include) {
    return include->is_quoted
               ? path_real(arena, path_join(arena, path_directory(arena, includer), include->name))
               : NULL;
}

/* Of the file and all that it includes, or 0. */
static uint64_t hash_with_headers(Arena *arena, const char *path) {
    TextList files = {0};
    VEC_PUSH(arena, &files, path);
    uint64_t hash = HASH_SEED;
    for (size_t f = 0; f < files.count; f++) {
        Bytes text;
        Diag ignored;
        if (f == MAX_FILES || !file_read(arena, files.items[f], MAX_SOURCE_BYTES, &text, &ignored))
            return 0;
        hash = hash_bulk(hash, text.data, text.length);
        const Directives found = directives_scan(arena, text.data);
        if (found.hides_includes)
            return 0;
        for (size_t i = 0; i < found.includes.count; i++) {
            const char *header = resolve(arena, files.items[f], &found.includes.items[i]);
            if (!header)
                return 0;
            if (!lists(&files, header))
                VEC_PUSH(arena, &files, header);
        }
    }
    return hash;
}

/* An #include line has no escapes. */
static bool can_be_included(const char *path) {
    return path && !strpbrk(path, "\"\\\r\n");
}

/* NULL if a header would first be read inside the file's namespace. */
static const char *prelude_of(Arena *arena, const char *path, const Directives *found) {
    const char *prelude = "";
    for (size_t i = 0; i < found->includes.count; i++) {
        const char *header = resolve(arena, path, &found->includes.items[i]);
        if (!found->includes.items[i].is_leading || !can_be_included(header))
            return NULL;
        prelude = arena_printf(arena, "%s#include \"%s\"\n", prelude, header);
    }
    return prelude;
}

static TextList copy_texts(Arena *arena, const TextList *texts) {
    TextList copy = {0};
    for (size_t i = 0; i < texts->count; i++)
        VEC_PUSH(arena, &copy, arena_strdup(arena, texts->items[i]));
    return copy;
}

void unit_survey(Arena *arena, DeviceUnit *unit) {
    Arena scratch = {0};
    Bytes text;
    Diag ignored;
    if (file_read(&scratch, unit->path, MAX_SOURCE_BYTES, &text, &ignored)) {
        const Directives found = directives_scan(&scratch, text.data);
        unit->hash = hash_with_headers(&scratch, unit->path);
        unit->bytes = text.length;
        unit->kernels = copy_texts(arena, &found.kernels);
        unit->macros = copy_texts(arena, &found.macros);
        if (unit->hash != 0 && found.kernels.count > 0 && !found.has_pragmas && can_be_included(unit->path))
            unit->prelude = prelude_of(arena, unit->path, &found);
    }
    arena_free(&scratch);
}

bool unit_is_unchanged(const DeviceUnit *unit) {
    Arena scratch = {0};
    const bool is_same = hash_with_headers(&scratch, unit->path) == unit->hash;
    arena_free(&scratch);
    return is_same;
}

static bool can_join(const DeviceUnits *batch, const DeviceUnit *unit) {
    const char *prelude = batch->items[0]->prelude;
    if (!prelude || !unit->prelude || strcmp(prelude, unit->prelude) != 0)
        return false;
    for (size_t i = 0; i < batch->count; i++)
        for (size_t k = 0; k < unit->kernels.count; k++)
            if (lists(&batch->items[i]->kernels, unit->kernels.items[k]))
                return false;
    return true;
}

static size_t bytes_of(const DeviceUnits *batch) {
    size_t bytes = 0;
    for (size_t i = 0; i < batch->count; i++)
        bytes += batch->items[i]->bytes;
    return bytes;
}

static int compare_batches(const void *left, const void *right) {
    const size_t a = bytes_of(left), b = bytes_of(right);
    return (a < b) - (a > b);
}

Batches batch_group(Arena *arena, const DeviceUnits *units, size_t size) {
    Batches batches = {0};
    for (size_t i = 0; i < units->count; i++) {
        size_t b = 0;
        while (b < batches.count &&
               (batches.items[b].count >= size || !can_join(&batches.items[b], units->items[i])))
            b++;
        if (b == batches.count)
            VEC_PUSH(arena, &batches, (DeviceUnits){0});
        VEC_PUSH(arena, &batches.items[b], units->items[i]);
    }
    if (batches.count > 0)
        qsort(batches.items, batches.count, sizeof *batches.items, compare_batches);
    return batches;
}

/* Each file is included, not pasted, so that a comment or an #if left open is an error there and swallows no
   other file. */
const char *batch_text(Arena *arena, const DeviceUnits *batch) {
    StrBuf text = {0};
    strbuf_puts(&text, batch->items[0]->prelude);
    for (size_t i = 0; i < batch->count; i++) {
        const DeviceUnit *unit = batch->items[i];
        strbuf_printf(&text, "namespace gpuworth_unit_%zu {\n#include \"%s\"\n}\n", i, unit->path);
        for (size_t m = 0; m < unit->macros.count; m++)
            strbuf_printf(&text, "#undef %s\n", unit->macros.items[m]);
    }
    return strbuf_finish(&text, arena);
}
