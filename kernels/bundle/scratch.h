/* A temporary folder. */
#ifndef KERNELS_BUNDLE_SCRATCH_H
#define KERNELS_BUNDLE_SCRATCH_H

#include "base/arena.h"
#include "base/diag.h"

/* In TMPDIR, or /tmp. NULL if it can't be made. */
const char *scratch_create(Arena *arena, Diag *diag);
/* With all that it holds. */
void scratch_remove(const char *folder);

#endif
