/* Manifest entries for the kernels in fixtures/. */
#ifndef TESTS_KERNELS_FIXTURE_BUNDLE_H
#define TESTS_KERNELS_FIXTURE_BUNDLE_H

#include "kernels/bundle/manifest.h"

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

#endif
