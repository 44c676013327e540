/* Groups files of device code into modules, so that a compiler starts once for many. Kernels keep their
   names; each file has a namespace of its own, and its macros end with it. */
#ifndef KERNELS_COMPILE_BATCH_H
#define KERNELS_COMPILE_BATCH_H

#include "kernels/compile/directives.h"

typedef struct {
    const char *program; /* for the stage log */
    const char *path;    /* absolute */

    /* From unit_survey. */
    uint64_t hash;       /* of its text and headers; 0 if it includes any that don't lie beside it */
    const char *prelude; /* its includes, which those of a batch share; NULL if it must be compiled alone */
    TextList kernels, macros;
    size_t bytes;

    /* From compiling it. One of the first two is set. */
    const char *module, *failure;
    bool needed_nvcc; /* NVRTC was chosen, and couldn't take it */
} DeviceUnit;

typedef VEC(DeviceUnit *) DeviceUnits;
typedef VEC(DeviceUnits) Batches;

/* A file that can't be read is left for the compiler to report. */
void unit_survey(Arena *arena, DeviceUnit *unit);
/* Whether its files are still as surveyed. */
bool unit_is_unchanged(const DeviceUnit *unit);

/* Batches of up to `size` surveyed units, the largest first. No two kernels of a batch have one name. */
Batches batch_group(Arena *arena, const DeviceUnits *units, size_t size);
/* The source of a batch's module. */
const char *batch_text(Arena *arena, const DeviceUnits *batch);

#endif
