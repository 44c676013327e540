/* Compiles a bundle's kernels, each as C, OpenMP and CUDA, on all cores. */
#ifndef KERNELS_BUNDLE_BUILD_H
#define KERNELS_BUNDLE_BUILD_H

#include "kernels/bundle/manifest.h"
#include "kernels/bundle/toolchain.h"

typedef struct {
    BundleEntry entry;
    EntryHashes hashes;
    const char *plain_library, *threads_library;
    const char *gpu_library; /* the driver linked against F_gpu; NULL for PORT_SUITE */
    const char *gpu_module;  /* a cubin, which programs may share; for PORT_OWN, the CUDA file's object */
    const char *failure;     /* why it didn't build, or NULL */
} Program;

/* One program for each entry. Fails only if a source can't be read; `log` may be NULL. */
bool build_programs(Arena *arena, const Toolchain *toolchain, const char *bundle, const Manifest *manifest,
                    const char *build, FILE *log, Program **programs, Diag *diag);

#endif
