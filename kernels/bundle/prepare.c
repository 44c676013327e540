#include "kernels/bundle/prepare.h"

#include "base/file.h"
#include "kernels/bundle/embedded.h"
#include "kernels/cluster/slurm.h"
#include "kernels/compile/stages.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>

static bool matches(const char *pattern, const EmbeddedFile *file) {
    return fnmatch(pattern, file->path, FNM_PATHNAME) == 0;
}

static bool write_matching(Arena *arena, const char *bundle, const char *pattern, Diag *diag) {
    for (const EmbeddedFile *file = embedded_files; file < embedded_files + embedded_file_count; file++) {
        if (!matches(pattern, file))
            continue;
        const char *path = path_join(arena, bundle, file->path);
        if (!file_make_directories(path_directory(arena, path), diag) ||
            !file_write_atomic(path, file->start, (size_t)(file->end - file->start), diag))
            return false;
    }
    return true;
}

bool bundle_write_benchmarks(Arena *arena, const char *bundle, Diag *diag) {
    return write_matching(arena, bundle, "kernels/bench/*", diag) &&
           write_matching(arena, bundle, "kernels/suite/*", diag) &&
           write_matching(arena, bundle, "kernels/runtime/*", diag);
}

static Manifest list_suite(Arena *arena) {
    Manifest manifest = {0};
    for (const EmbeddedFile *file = embedded_files; file < embedded_files + embedded_file_count; file++) {
        if (!matches("kernels/suite/*/*.cu", file))
            continue;
        const char *stem = arena_strndup(arena, file->path, strlen(file->path) - strlen(".cu"));
        VEC_PUSH(arena, &manifest,
                 (BundleEntry){.function = path_base_name(stem),
                               .kind = "real",
                               .method = METHOD_SUITE,
                               .source = arena_printf(arena, "%s.c", stem),
                               .driver = arena_printf(arena, "%s.host.c", stem),
                               .port = file->path});
    }
    return manifest;
}

bool bundle_write_suite(Arena *arena, const char *bundle, TextList only, Manifest *manifest, Diag *diag) {
    *manifest = list_suite(arena);
    bool ok = manifest_select(manifest, only.items, only.count, diag) &&
              bundle_write_benchmarks(arena, bundle, diag);
    for (size_t i = 0; ok && i < manifest->count; i++)
        ok = write_matching(arena, bundle,
                            arena_printf(arena, "kernels/suite/*/%s.*", manifest->items[i].function), diag);
    return ok;
}

bool bundle_write(Arena *arena, const char *bundle, TextList only, size_t *kernel_count, Diag *diag) {
    Manifest manifest;
    const bool ok =
        bundle_write_suite(arena, bundle, only, &manifest, diag) && manifest_write(bundle, &manifest, diag);
    *kernel_count = manifest.count;
    return ok;
}

bool bundle_check_folder(Arena *arena, const char *bundle, Diag *diag) {
    static const char *const tables[][2] = {{BUNDLE_FILE, "version,function,"},
                                            {STAGE_BUNDLE_FILE, "version,started,"}};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const char *path = path_join(arena, bundle, tables[i][0]);
        if (file_holds_other(path, tables[i][1]))
            return DIAG_FAIL(diag, "%s: a bundle would overwrite it; give --prepare another folder", path);
    }
    return true;
}

bool bundle_add_runner(Arena *arena, const char *bundle, Diag *diag) {
    static const char name[] = "gpuworth-measure";
    const char *self = path_real(arena, "/proc/self/exe");
    const char *source = path_join(arena, self ? path_directory(arena, self) : ".", name);
    const char *copy = path_join(arena, bundle, name);
    Bytes program;
    if (!file_read(arena, source, 256 << 20, &program, diag))
        return DIAG_FAIL(diag, "%s; keep %s in the same folder as gpuworth", diag->text, name);
    if (!file_write_atomic(copy, program.data, program.length, diag))
        return false;
    if (chmod(copy, 0755) != 0)
        return DIAG_FAIL(diag, "%s: cannot make it executable: %s", copy, strerror(errno));
    return slurm_add_script(arena, bundle, diag);
}
