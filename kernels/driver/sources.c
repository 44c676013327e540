#include "kernels/driver/sources.h"

#include "base/hash.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

/* Absolute, and without "." and "..". Links stay as they are, since the copy has none. */
static const char *normal_path(Arena *arena, const char *path) {
    const char *here = path[0] == '/' ? "" : path_real(arena, ".");
    char *rest = arena_printf(arena, "%s/%s", here ? here : "", path);
    char *normal = arena_alloc(arena, strlen(rest) + 2, 1), *end = normal;
    while (rest) {
        const char *part = strsep(&rest, "/");
        if (strcmp(part, "..") == 0 && end > normal)
            *(end = strrchr(normal, '/')) = '\0';
        else if (*part && strcmp(part, ".") != 0 && strcmp(part, "..") != 0)
            end = stpcpy(stpcpy(end, "/"), part);
    }
    return *normal ? normal : "/";
}

static bool is_system(const char *normal) {
    return strcmp(normal, "/usr/include") == 0 || text_starts_with(normal, "/usr/include/") ||
           text_starts_with(normal, "/usr/lib/") || text_starts_with(normal, "/usr/lib64/") ||
           text_starts_with(normal, "/usr/local/cuda") || strstr(normal, "/lib/clang/");
}

static bool is_own_file(Arena *arena, const char *path) {
    return !is_system(normal_path(arena, path)) && file_is_regular(path);
}

static bool add_once(Arena *arena, TextList *list, const char *path) {
    const char *normal = normal_path(arena, path);
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], normal) == 0)
            return false;
    VEC_PUSH(arena, list, normal);
    return true;
}

static bool names_folder(const char *flag) {
    return strcmp(flag, "-I") == 0 || strcmp(flag, "-isystem") == 0 || strcmp(flag, "-iquote") == 0 ||
           strcmp(flag, "-idirafter") == 0;
}

static bool names_path(const char *flag) {
    return names_folder(flag) || strcmp(flag, "-include") == 0 || strcmp(flag, "-imacros") == 0 ||
           strcmp(flag, "-isysroot") == 0;
}

/* No parser of ours reads CUDA, so every #include line counts, whatever #if surrounds it. */
static bool add_with_includes(Sources *sources, const char *path, TextList *scanned, Diag *diag) {
    Arena *arena = sources->arena;
    Bytes text;
    if (!file_read(arena, path, FRONT_MAX_FILE_BYTES, &text, diag))
        return false;
    if (!add_once(arena, scanned, path))
        return true;
    add_once(arena, &sources->files, path);
    for (const char *at = text.data; (at = strchr(at, '#'));) {
        at += 1 + strspn(at + 1, " \t");
        const char *quote = text_starts_with(at, "include")
                                ? at + strlen("include") + strspn(at + strlen("include"), " \t")
                                : "";
        if (*quote != '"' && *quote != '<')
            continue;
        const char *name = arena_strndup(arena, quote + 1, strcspn(quote + 1, "\">\n"));
        const char *found = *quote == '"' ? path_join(arena, path_directory(arena, path), name) : "";
        for (size_t i = 0; !file_is_regular(found) && i < sources->folders.count; i++)
            found = path_join(arena, sources->folders.items[i], name);
        if (is_own_file(arena, found) && !add_with_includes(sources, found, scanned, diag))
            return false;
    }
    return true;
}

static bool is_inside(const char *path, const char *folder) {
    return strcmp(folder, "/") == 0 || (text_starts_with(path, folder) && strchr("/", path[strlen(folder)]));
}

static bool holds_a_file(const Sources *sources, const char *folder) {
    for (size_t i = 0; i < sources->files.count; i++)
        if (is_inside(sources->files.items[i], folder))
            return true;
    return false;
}

static void widen_root(Sources *sources, const char *folder) {
    while (!is_inside(folder, sources->root))
        sources->root = path_directory(sources->arena, sources->root);
}

bool sources_find(Arena *arena, const Subject *subject, const char *cuda, Sources *sources, Diag *diag) {
    *sources = (Sources){.arena = arena, .flags = subject->flags};
    for (size_t i = 0; i + 1 < subject->flags.count; i++)
        if (names_folder(subject->flags.items[i]) &&
            !is_system(normal_path(arena, subject->flags.items[i + 1])))
            add_once(arena, &sources->folders, subject->flags.items[++i]);
    for (size_t u = 0; u < subject->program.units.count; u++) {
        const IrUnit *unit = subject->program.units.items[u];
        if (strpbrk(unit->path, "\"\n\r"))
            return DIAG_FAIL(diag,
                             "%s: a file with a quote or a line break in its name can't be compiled here",
                             unit->path);
        add_once(arena, &sources->files, unit->path);
        for (size_t i = 0; i < unit->sources.count; i++)
            if (is_own_file(arena, unit->sources.items[i].path))
                add_once(arena, &sources->files, unit->sources.items[i].path);
    }
    sources->c_count = sources->files.count;
    if (cuda && !add_with_includes(sources, cuda, &(TextList){0}, diag))
        return false;
    sources->root = path_directory(arena, normal_path(arena, subject->function->unit->path));
    for (size_t i = 0; i < sources->files.count; i++)
        widen_root(sources, path_directory(arena, sources->files.items[i]));
    for (size_t i = 0; i < sources->folders.count; i++)
        if (holds_a_file(sources, sources->folders.items[i]))
            widen_root(sources, sources->folders.items[i]);
    return true;
}

const char *sources_place(const Sources *sources, const char *path, const char *folder) {
    const char *normal = normal_path(sources->arena, path);
    return arena_printf(sources->arena, "%s%s", folder,
                        normal + (strcmp(sources->root, "/") == 0 ? 0 : strlen(sources->root)));
}

bool sources_copy(const Sources *sources, const char *folder, Diag *diag) {
    Arena *arena = sources->arena;
    for (size_t i = 0; i < sources->folders.count; i++)
        if (is_inside(sources->folders.items[i], sources->root) &&
            !file_make_directories(sources_place(sources, sources->folders.items[i], folder), diag))
            return false;
    for (size_t i = 0; i < sources->files.count; i++) {
        const char *copy = sources_place(sources, sources->files.items[i], folder);
        Bytes text;
        if (!file_read(arena, sources->files.items[i], FRONT_MAX_FILE_BYTES, &text, diag) ||
            !file_make_directories(path_directory(arena, copy), diag) ||
            !file_write_atomic(copy, text.data, text.length, diag))
            return false;
    }
    return true;
}

/* NULL if the path is of no use to the copy. */
static const char *flag_path(const Sources *sources, const char *flag, const char *path, const char *folder) {
    const char *normal = normal_path(sources->arena, path);
    if (is_system(normal) || (!names_folder(flag) && !file_is_regular(path)))
        return strcmp(flag, "-isysroot") == 0 ? NULL : path;
    return is_inside(normal, sources->root) ? sources_place(sources, path, folder) : NULL;
}

/* Drivers need C99. */
static bool is_before_c99(const char *flag) {
    return strcmp(flag, "-ansi") == 0 ||
           (text_starts_with(flag, "-std=") && (strstr(flag, "89") || strstr(flag, "90")));
}

TextList sources_flags(const Sources *sources, const char *folder, bool for_cuda) {
    Arena *arena = sources->arena;
    TextList flags = {0};
    for (size_t i = 0; i < sources->flags.count; i++) {
        const char *flag = sources->flags.items[i];
        const bool is_macro = strcmp(flag, "-D") == 0 || strcmp(flag, "-U") == 0;
        const char *value = is_macro || names_path(flag) ? sources->flags.items[++i] : NULL;
        const char *kept = value && !is_macro ? flag_path(sources, flag, value, folder) : value;
        if (kept && (!for_cuda || is_macro || names_folder(flag))) {
            VEC_PUSH(arena, &flags, for_cuda && !is_macro ? "-I" : flag);
            VEC_PUSH(arena, &flags, kept);
        } else if (is_before_c99(flag) && !for_cuda) {
            VEC_PUSH(arena, &flags, strstr(flag, "gnu") ? "-std=gnu99" : "-std=c99");
            VEC_PUSH(arena, &flags, "-fgnu89-inline");
        } else if (!value && !for_cuda && !text_starts_with(flag, "-D_OPEN") &&
                   strcmp(flag, "-nostdinc") != 0) {
            VEC_PUSH(arena, &flags, flag);
        }
    }
    return flags;
}

static uint64_t add_file(Arena *arena, uint64_t hash, const char *path) {
    Bytes text = {0};
    Diag ignored; /* copying it reports that */
    return file_read(arena, path, FRONT_MAX_FILE_BYTES, &text, &ignored)
               ? hash_bytes(hash, text.data, text.length)
               : hash;
}

const char *sources_hash(Arena *arena, const Subject *subject) {
    Sources sources;
    Diag ignored;
    uint64_t hash = HASH_SEED;
    sources_find(arena, subject, NULL, &sources, &ignored);
    for (size_t i = 0; i < sources.files.count; i++)
        hash = add_file(arena, hash, sources.files.items[i]);
    for (size_t i = 0; i < subject->flags.count; i++)
        if (names_path(subject->flags.items[i]))
            i++;
        else
            hash = hash_text(hash, subject->flags.items[i]);
    return arena_printf(arena, "%016" PRIx64, hash);
}

bool sources_stand_alone(Arena *arena, const Subject *subject) {
    Sources sources;
    Diag ignored;
    return sources_find(arena, subject, NULL, &sources, &ignored) && sources.files.count == 1 &&
           subject->flags.count == 0;
}
