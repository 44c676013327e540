#include "kernels/bundle/build.h"

#include "base/file.h"
#include "kernels/timing/threads.h"

enum { COMPILES_EACH = 3 };

bool build_programs(Arena *arena, const Toolchain *toolchain, const char *bundle, const Manifest *manifest,
                    const char *build, FILE *log, Program **programs, Diag *diag) {
    const size_t compile_count = COMPILES_EACH * manifest->count;
    Process *compiles = ARENA_ARRAY(arena, Process, compile_count);
    *programs = ARENA_ARRAY(arena, Program, manifest->count);
    for (size_t i = 0; i < manifest->count; i++) {
        const BundleEntry *entry = &manifest->items[i];
        const char *const inputs[] = {path_join(arena, bundle, entry->source),
                                      path_join(arena, bundle, entry->driver), NULL};
        EntryHashes hashes;
        if (!manifest_hash(arena, bundle, entry, &hashes, diag))
            return false;
        const Program program = {.entry = *entry,
                                 .hashes = hashes,
                                 .plain_library = arena_printf(arena, "%s/%zu-plain.so", build, i),
                                 .threads_library = arena_printf(arena, "%s/%zu-threads.so", build, i),
                                 .gpu_module = arena_printf(arena, "%s/%zu.cubin", build, i)};
        Process *own = &compiles[COMPILES_EACH * i];
        own[0] = toolchain_cpu_library(arena, toolchain, inputs, false, program.plain_library);
        own[1] = toolchain_cpu_library(arena, toolchain, inputs, true, program.threads_library);
        own[2] =
            toolchain_gpu_module(arena, toolchain, path_join(arena, bundle, entry->port), program.gpu_module);
        (*programs)[i] = program;
    }

    Progress progress = progress_start(log, "Compiling", compile_count);
    process_run_all(arena, compiles, compile_count, (size_t)threads_available(), &progress);
    progress_clear(&progress);
    for (size_t i = 0; i < compile_count; i++) {
        Program *program = &(*programs)[i / COMPILES_EACH];
        Diag cause;
        if (!program->failure && !process_succeeded(&compiles[i], &cause))
            program->failure = arena_strdup(arena, cause.text);
    }
    return true;
}
