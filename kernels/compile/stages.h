/* Where the time of a run goes: a CSV row for each piece of work (docs/compiling.md). */
#ifndef KERNELS_COMPILE_STAGES_H
#define KERNELS_COMPILE_STAGES_H

#include "base/arena.h"
#include "base/diag.h"
#include "kernels/timing/date.h"

/* In a bundle, it holds the times of generating the sources. */
#define STAGE_BUNDLE_FILE "stages.csv"

typedef enum { STAGE_GENERATE, STAGE_COMPILE, STAGE_LOAD, STAGE_RUN } Stage;
typedef enum { STAGE_DONE, STAGE_CACHED, STAGE_FAILED } StageOutcome;

typedef struct {
    Stage stage;
    const char *program; /* the function; for a batch, all of them with spaces between */
    const char *detail;  /* what was compiled or loaded, or a row's sizes; may be NULL */
    const char *tool;    /* the compiler or back end; may be NULL */
    StageOutcome outcome;
    double seconds; /* on the wall clock */
} StageTime;

/* `StageLog none = {0};` records nothing, and neither does a NULL log. */
typedef struct {
    const char *path; /* NULL unless it is open */
    int descriptor;
    int error;    /* the errno of the first write that failed */
    Date started; /* tells this run's rows from those of earlier runs */
} StageLog;

/* Appends to the file, and makes it and its folder if need be. Several processes may share it. */
bool stage_log_open(Arena *arena, const char *path, StageLog *log, Diag *diag);
/* The row is written at once and whole, so a run that is killed keeps it. */
void stage_log_add(StageLog *log, StageTime time);
/* Copies in the rows of the bundle's own log, unless it has none or they are there already. */
void stage_log_import(StageLog *log, const char *bundle);
/* Fails if any row could not be written. */
bool stage_log_close(StageLog *log, Diag *diag);

#endif
