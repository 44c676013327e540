/* What the commands that only compile share: the bundle's programs, and the tools for an architecture. */
#ifndef KERNELS_COMPILE_TARGET_H
#define KERNELS_COMPILE_TARGET_H

#include "kernels/bundle/manifest.h"
#include "kernels/bundle/toolchain.h"

/* Zero is the default of every field. */
typedef struct {
    const char *arch, *cc, *nvcc, *output;
    TextList only;
    int format; /* a RunFormat */
} TargetSettings;

enum { TARGET_OPTION_COUNT = 6 };
void target_list_options(TargetSettings *settings, Option options[TARGET_OPTION_COUNT]);

typedef struct {
    Manifest manifest;
    Toolchain toolchain;
    const char *bundle; /* absolute */
    const char *output;
} Target;

bool target_open(Arena *arena, const TargetSettings *settings, const char *bundle, Target *target,
                 Diag *diag);

#endif
