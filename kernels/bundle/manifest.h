/* bundle.csv: the kernels that a bundle holds. */
#ifndef KERNELS_BUNDLE_MANIFEST_H
#define KERNELS_BUNDLE_MANIFEST_H

#include "base/arena.h"
#include "base/diag.h"

/* Paths are relative to the bundle. */
typedef struct {
    const char *function;
    const char *kind;   /* "real" or "synthetic" */
    const char *method; /* where the port comes from */
    const char *source; /* the C function */
    const char *host;   /* its `suite_kernel` */
    const char *port;   /* its CUDA */
} BundleEntry;

typedef VEC(BundleEntry) Manifest;

bool manifest_write(const char *bundle, const Manifest *manifest, Diag *diag);
bool manifest_read(Arena *arena, const char *bundle, Manifest *manifest, Diag *diag);

/* Keeps the entries whose function matches one of the shell patterns. Fails if a pattern matches none. */
bool manifest_select(Manifest *manifest, const char *const *patterns, size_t pattern_count, Diag *diag);

#endif
