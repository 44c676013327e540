#include "kernels/cluster/merger.h"

#include <string.h>

enum { MAX_PROFILE_BYTES = 1 << 20 };

static bool is_same_text(Bytes left, Bytes right) {
    return left.length == right.length && memcmp(left.data, right.data, left.length) == 0;
}

/* `*text` gets what the path holds or is planned to hold, and no data if it is free. */
static bool read_place(Merger *merger, const char *path, Bytes *text) {
    *text = (Bytes){0};
    for (size_t i = 0; i < merger->profiles.count; i++)
        if (strcmp(merger->profiles.items[i].path, path) == 0)
            *text = merger->profiles.items[i].text;
    return text->data || !file_is_regular(path) ||
           file_read(merger->arena, path, MAX_PROFILE_BYTES, text, merger->diag);
}

/* Profiles are named after the second at which they were probed, which the shards of a job often share. */
static const char *place_profile(Merger *merger, const char *name, Bytes text) {
    Arena *arena = merger->arena;
    const char *extension = path_extension(name);
    for (int copy = 1;; copy++) {
        const char *file = arena_printf(arena, "profiles/%.*s%s%s", (int)(strlen(name) - strlen(extension)),
                                        name, copy > 1 ? arena_printf(arena, "-%d", copy) : "", extension);
        const char *path = path_join(arena, merger->request->output, file);
        Bytes there;
        if (!read_place(merger, path, &there))
            return NULL;
        if (!there.data)
            VEC_PUSH(arena, &merger->profiles, (NewProfile){path, text});
        if (!there.data || is_same_text(there, text))
            return path_join(arena, "..", file);
    }
}

bool merge_profile(Merger *merger, SheetRow row) {
    Arena *arena = merger->arena;
    const char *cell = sheet_cell(row, "profile");
    if (!*cell)
        return true;
    const char *path = path_join(arena, path_directory(arena, row.table->path), cell);
    const char *name = map_get_text(&merger->profile_names, path);
    if (!name) {
        Bytes text;
        if (!file_read(arena, path, MAX_PROFILE_BYTES, &text, merger->diag))
            return CSV_CELL_FAIL(row.table, row.row, "profile", merger->diag,
                                 "%s; bring the whole results folder", merger->diag->text);
        name = place_profile(merger, path_base_name(path), text);
        if (!name)
            return false;
        map_put_text(arena, &merger->profile_names, path, arena_strdup(arena, name));
    }
    sheet_set_cell(row, "profile", name);
    return true;
}
