/* Manifest entries for the kernels in fixtures/. */
#ifndef TESTS_KERNELS_FIXTURE_BUNDLE_H
#define TESTS_KERNELS_FIXTURE_BUNDLE_H

#include "kernels/bundle/build.h"

#include <string.h>

/* Builds all of them, without the cache. */
static inline bool build_programs(Arena *arena, const Toolchain *toolchain, const char *bundle,
                                  const Manifest *manifest, const char *folder, FILE *log, Program **programs,
                                  Diag *diag) {
    const BuildSetup setup = {toolchain, {.skips_cache = true}, bundle, folder, .log = log};
    return build_everything(arena, &setup, manifest, programs, diag);
}

#define FIXTURES SOURCE_DIR "/tests/kernels/fixtures/"

/* `sizes` is "sound", "dying" or "wrong". */
static inline BundleEntry fixture_entry(Arena *arena, const char *sizes) {
    return (BundleEntry){.function = "negate",
                         .kind = "synthetic",
                         .method = "test",
                         .source = FIXTURES "negate.c",
                         .driver = arena_printf(arena, FIXTURES "%s.host.c", sizes),
                         .port = FIXTURES "negate.cu"};
}

/* `method` is METHOD_GENERATED or METHOD_OWN. */
static inline BundleEntry stir_entry(const char *method) {
    const bool is_own = strcmp(method, METHOD_OWN) == 0;
    return (BundleEntry){.function = "stir",
                         .kind = "real",
                         .method = method,
                         .source = FIXTURES "stir/stir.c",
                         .driver = FIXTURES "stir/driver.c",
                         .port = is_own ? FIXTURES "stir/own.cu" : FIXTURES "stir/device.cu",
                         .host = is_own ? NULL : FIXTURES "stir/host.cpp",
                         .openmp = FIXTURES "stir/openmp.cpp",
                         .source_name = "mine/stir.c"};
}

#endif
