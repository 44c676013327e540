/* Compiles a bundle's programs, each as C, OpenMP and CUDA, on all cores (docs/compiling.md). A program's C
   library tells its rows, so it is built first, and the rest only for programs that have rows left. */
#ifndef KERNELS_BUNDLE_BUILD_H
#define KERNELS_BUNDLE_BUILD_H

#include "kernels/bundle/manifest.h"
#include "kernels/bundle/toolchain.h"
#include "kernels/compile/settings.h"
#include "kernels/compile/stages.h"

typedef struct {
    BundleEntry entry;
    EntryHashes hashes;
    const char *plain_library, *threads_library;
    const char *gpu_library; /* the driver linked against F_gpu; NULL for PORT_SUITE */
    const char *gpu_module;  /* a cubin, which programs may share; for PORT_OWN, the CUDA file's object */
    const char *failure;     /* why it didn't build, or NULL */
} Program;

typedef VEC(const Program *) ProgramList;

typedef struct {
    const Toolchain *toolchain; /* without a GPU, only C and OpenMP are built */
    CompileSettings settings;
    const char *bundle;
    const char *folder; /* exists; gets what is built */
    StageLog *stages;   /* may be NULL */
    FILE *log;          /* for progress and warnings; may be NULL */
} BuildSetup;

typedef struct Build Build;

/* Gives each entry a program with its `plain_library`. Fails only if a source can't be read or the cache
   that the settings name can't be used. */
bool build_start(Arena *arena, const BuildSetup *setup, const Manifest *manifest, Build **started,
                 Program **programs, Diag *diag);
/* Builds the rest of those programs that are in `wanted`, once or more. It may set their `failure`. */
void build_finish(Build *build, const ProgramList *wanted);

/* Both steps, for every entry. */
bool build_everything(Arena *arena, const BuildSetup *setup, const Manifest *manifest, Program **programs,
                      Diag *diag);

#endif
