#include "kernels/cluster/merger.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

typedef VEC(int) Locks;

/* In the order of the arguments, each folder before its shards, and none twice. */
static bool find_sources(Merger *merger) {
    Arena *arena = merger->arena;
    const MergeRequest *request = merger->request;
    Map seen = {0};
    const char *output = path_real(arena, request->output);
    if (output)
        map_put_text(arena, &seen, output, &seen);
    for (size_t i = 0; i < request->folders.count; i++) {
        const char *folder = request->folders.items[i];
        if (!file_is_directory(folder))
            return DIAG_FAIL(merger->diag, "%s: %s; name the folder that a run was given with -o", folder,
                             access(folder, F_OK) == 0 ? "not a folder" : strerror(errno));
        const TextList shards = file_glob(arena, folder, "shards/*-of-*");
        if (shards.count == 0 && !file_is_directory(path_join(arena, folder, "measurements")))
            return DIAG_FAIL(
                merger->diag,
                "%s: not a results folder, since it has neither measurements/ nor a shard in shards/",
                folder);
        for (size_t k = 0; k <= shards.count; k++) {
            const char *source = k ? shards.items[k - 1] : folder, *real = path_real(arena, source);
            if (!real || !file_is_directory(real) || map_get_text(&seen, real))
                continue;
            if (access(real, R_OK | X_OK) != 0)
                return DIAG_FAIL(merger->diag, "%s: cannot read: %s", source, strerror(errno));
            map_put_text(arena, &seen, real, &seen);
            VEC_PUSH(arena, &merger->sources, source);
        }
    }
    return merger->sources.count > 0 ||
           DIAG_FAIL(merger->diag,
                     "%s: it holds no shards; to merge it into another folder, name that with -o",
                     request->output);
}

/* The names of the sources' files that match, once each. */
static TextList list_names(const Merger *merger, const char *pattern) {
    TextList names = {0};
    Map seen = {0};
    for (size_t i = 0; i < merger->sources.count; i++) {
        const TextList paths = file_glob(merger->arena, merger->sources.items[i], pattern);
        for (size_t k = 0; k < paths.count; k++) {
            const char *name = path_base_name(paths.items[k]);
            if (!map_get_text(&seen, name))
                VEC_PUSH(merger->arena, &names, name);
            map_put_text(merger->arena, &seen, name, &seen);
        }
    }
    return names;
}

/* Some network file systems have no locks; that is no reason to stop. */
static bool lock(Merger *merger, Locks *locks, const char *path, int mode) {
    const int descriptor = open(path, mode | O_CLOEXEC);
    if (descriptor < 0)
        return true;
    VEC_PUSH(merger->arena, locks, descriptor);
    return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           DIAG_FAIL(merger->diag,
                     "%s: a run or another merge is writing it; wait, or choose another folder with -o",
                     path);
}

static bool plan(Merger *merger, Locks *locks) {
    Arena *arena = merger->arena;
    const char *output = merger->request->output;
    const TextList tables = list_names(merger, "measurements/*.csv"),
                   logs = list_names(merger, "stages/*.csv");
    bool ok = lock(merger, locks, output, O_RDONLY);
    for (size_t i = 0; ok && i < tables.count; i++)
        ok = lock(merger, locks, path_join(arena, output, path_join(arena, "measurements", tables.items[i])),
                  O_WRONLY) &&
             merge_table(merger, tables.items[i]);
    for (size_t i = 0; ok && i < logs.count; i++)
        ok = merge_stages(merger, logs.items[i]);
    return ok && merge_check_splits(merger);
}

/* No row is ever in place before its profile and its trace. */
static bool write_planned(Merger *merger) {
    bool ok = true;
    for (size_t i = 0; ok && i < merger->profiles.count; i++) {
        const NewProfile *profile = &merger->profiles.items[i];
        ok = file_make_directories(path_directory(merger->arena, profile->path), merger->diag) &&
             file_write_atomic(profile->path, profile->text.data, profile->text.length, merger->diag);
    }
    for (size_t i = 0; ok && i < merger->sheets.count; i++)
        ok = sheet_write(&merger->sheets.items[i].sheet, merger->sheets.items[i].path, merger->diag);
    merger->report->profiles = merger->profiles.count;
    return ok;
}

bool merge_folders(Arena *arena, const MergeRequest *request, MergeReport *report, Diag *diag) {
    *report = (MergeReport){0};
    Merger merger = {.arena = arena, .request = request, .report = report, .diag = diag};
    Locks locks = {0};
    const bool ok = find_sources(&merger) && file_make_directories(request->output, diag) &&
                    plan(&merger, &locks) && write_planned(&merger);
    for (size_t i = 0; i < locks.count; i++)
        close(locks.items[i]);
    return ok;
}
