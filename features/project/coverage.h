/* Counts from a run of the program built with --coverage, read through gcov. */
#ifndef FEATURES_PROJECT_COVERAGE_H
#define FEATURES_PROJECT_COVERAGE_H

#include "features/trace/trace.h"

typedef struct Coverage Coverage;

/* Reads the .gcda files in and under `directory` with $GCOV, or gcov. NULL on failure. */
const Coverage *coverage_read(Arena *arena, const char *directory, Diag *diag);
/* Changes with the counts. */
uint64_t coverage_key(const Coverage *coverage);
/* What the user should know about the counts of this source file, or NULL. */
const char *coverage_warning(const Coverage *coverage, Arena *arena, const char *path);

typedef struct {
    double entries, iterations; /* over the whole run; NaN if there are no counts */
} LoopCounts;

LoopCounts coverage_loop(const Coverage *coverage, const Loop *loop);
/* How often the conditional code at `site` ran, or NaN. */
double coverage_site(const Coverage *coverage, Site site);
/* Executions of the lines from `first` to `last` of a file, or with no `path` of all lines, leaving out the
   functions named in `skipped`. */
double coverage_lines_run(const Coverage *coverage, const Map *skipped, const char *path, int first,
                          int last);

#endif
