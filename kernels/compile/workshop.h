/* What all the compiling of a run shares: its folders, the cache, the worker processes and the logs. */
#ifndef KERNELS_COMPILE_WORKSHOP_H
#define KERNELS_COMPILE_WORKSHOP_H

#include "kernels/compile/stages.h"
#include "kernels/compile/store.h"

#include <stdio.h>

enum { WORKSHOP_MAX_FILE_BYTES = 512 << 20, WORKSHOP_TIMEOUT_S = 300 };

typedef struct {
    Arena *arena;
    const char *bundle, *folder; /* both absolute: the sources, and what is built from them */
    Store store;
    size_t workers;
    StageLog *stages; /* may be NULL */
    FILE *log;        /* for progress and warnings; may be NULL */
    size_t file_count;
} Workshop;

/* A path in the workshop's folder that nothing has used. */
const char *workshop_new_file(Workshop *workshop, const char *extension);
/* Writes such a file, which nothing reads before it is whole or after the run. */
bool workshop_write(const char *path, Bytes contents, Diag *diag);

typedef struct {
    /* `scratch` lasts for the job. It sets `diag` if it returns STAGE_FAILED. */
    StageOutcome (*run)(void *context, size_t index, Arena *scratch, Diag *diag);
    void *context; /* each worker changes its own copy */
    size_t count;
    const char *title;  /* for the progress bar */
    bool is_in_process; /* run them here, one after another */
} Jobs;

typedef struct {
    StageOutcome outcome;
    double seconds;      /* NaN if its worker died */
    const char *failure; /* set for STAGE_FAILED */
} JobResult;

/* Runs the jobs in their order, in workers whose working directory is the bundle. A worker that crashes or
   hangs fails its job and is replaced. */
const JobResult *workshop_run(Workshop *workshop, const Jobs *jobs);

#endif
