/* A temporary folder. */
#ifndef KERNELS_BUNDLE_TEMPORARY_H
#define KERNELS_BUNDLE_TEMPORARY_H

#include "base/arena.h"
#include "base/diag.h"

/* In TMPDIR, or /tmp. NULL if it can't be made. */
const char *temporary_create(Arena *arena, Diag *diag);
/* With all that it holds. */
void temporary_remove(const char *folder);

#endif
